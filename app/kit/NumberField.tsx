import { useState, type ReactNode } from 'react';
import { afterPress } from './after-press';
import { Field } from './fields';
import type { Notation } from './notations';

export interface NumberFieldProps {
  readonly label: string;
  readonly hint?: string;
  readonly placeholder?: string;
  readonly notation: Notation;
  readonly value: number | undefined;
  /** Called when typing ends with a number that can be read, or with none. */
  readonly onCommit?: (value: number | undefined) => void;
  /** For a field that saves as it is typed in. Text that cannot be read is given as NaN. */
  readonly autosave?: { type: (value: number | undefined) => void; finish: () => void };
}

/** Text that it cannot read stays on show, with advice, and leaves the old value. */
export function NumberField(props: NumberFieldProps): ReactNode {
  const { label, hint, placeholder, notation, value, onCommit, autosave } = props;
  const [typed, setTyped] = useState<{ text: string; number?: number }>();
  const isFaulty = Number.isNaN(typed?.number);
  // A value from the folder or another tab shows at once, or the next key would replace it unseen.
  const [seen, setSeen] = useState(value);
  if (value !== seen) {
    setSeen(value);
    if (typed && !isFaulty && typed.number !== value) setTyped(undefined);
  }
  function type(text: string): void {
    const number = text.trim() === '' ? undefined : notation.read(text.trim());
    setTyped({ text, number });
    autosave?.type(number);
  }
  function commit(): void {
    if (!typed || isFaulty) return;
    setTyped(undefined);
    onCommit?.(typed.number);
  }
  return (
    <Field label={label} hint={hint} error={isFaulty ? notation.advice : undefined}>
      {(control) => (
        <input
          {...control}
          className="input"
          inputMode="decimal"
          autoComplete="off"
          data-autosaved={autosave && true}
          placeholder={placeholder}
          value={typed?.text ?? (value === undefined ? '' : notation.write(value))}
          onChange={({ target }) => type(target.value)}
          onBlur={() => {
            autosave?.finish();
            afterPress(commit);
          }}
          onKeyDown={({ key }) => key === 'Enter' && onCommit && commit()}
        />
      )}
    </Field>
  );
}
