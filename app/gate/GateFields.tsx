import { changeGateRule, changeSetting } from '#core/commands/settings';
import type { Edit } from '#core/model/change';
import type { Draft } from '#core/model/draft';
import { defaultTimeoutMs } from '#core/services/services';
import { useState, type ReactNode } from 'react';
import { Field, SelectField } from '../kit/fields';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { caseCount, percentage, repeatCount, seconds, type Notation } from './notations';
import './gate.css';

interface SettingFieldProps {
  readonly label: string;
  readonly hint?: string;
  readonly placeholder: string;
  readonly notation: Notation;
  readonly value: number | undefined;
  readonly change: (draft: Draft, value: number | undefined) => Edit;
  readonly onFault?: (isFaulty: boolean) => void;
}

/** It saves as it is typed in, as one undo step. Text that it cannot read leaves the old value. */
function SettingField(props: SettingFieldProps): ReactNode {
  const { label, hint, placeholder, notation, value, change, onFault } = props;
  const workbench = useWorkbench();
  const [typed, setTyped] = useState<{ text: string; number?: number; isFaulty: boolean }>();
  // A value from the folder or another tab shows at once, or the next key would replace it unseen.
  const [seen, setSeen] = useState(value);
  if (value !== seen) {
    setSeen(value);
    if (typed && !typed.isFaulty && typed.number !== value) setTyped(undefined);
  }
  function type(text: string): void {
    const number = text.trim() === '' ? undefined : notation.read(text.trim());
    const isFaulty = Number.isNaN(number);
    setTyped({ text, number, isFaulty });
    onFault?.(isFaulty);
    if (isFaulty) workbench.typing.cancel();
    else workbench.autosave((draft) => change(draft, number));
  }
  return (
    <Field label={label} hint={hint} error={typed?.isFaulty ? notation.advice : undefined}>
      {(control) => (
        <input
          {...control}
          className="input"
          inputMode="decimal"
          autoComplete="off"
          data-autosaved
          placeholder={placeholder}
          value={typed?.text ?? (value === undefined ? '' : notation.write(value))}
          onChange={({ target }) => type(target.value)}
          onBlur={() => {
            workbench.typing.finish();
            if (!typed?.isFaulty) setTyped(undefined);
          }}
        />
      )}
    </Field>
  );
}

const limits = [
  {
    rule: 'minPassRate',
    label: 'Lowest pass rate, %',
    hint: 'A case passes if it fails no criterion.',
  },
  {
    rule: 'maxBroken',
    label: 'Most broken cases',
    hint: 'Those that passed before, and now don’t.',
  },
  {
    rule: 'maxDrop',
    label: 'Largest pass rate drop, %',
    hint: 'Of any criterion, since the baseline.',
  },
  {
    rule: 'maxScoreDrop',
    label: 'Largest mean score drop, %',
    hint: 'Of any criterion, since the baseline.',
  },
] as const;

const errorOptions = [
  { value: 'block', label: 'Blocks the gate' },
  { value: 'fail', label: 'Counts as a failure' },
] as const;

interface GateFieldsProps {
  /** Without one, the rules that need it are left out unless they are set. */
  readonly hasBaseline?: boolean;
  /** Told whether any field holds text that cannot be read. */
  readonly onMistyped?: (isMistyped: boolean) => void;
}

/** The dataset's gate. */
export function GateFields({ hasBaseline = true, onMistyped }: GateFieldsProps): ReactNode {
  const workbench = useWorkbench();
  const gate = useView(({ settings }) => settings.gate);
  // Once it is typed in, a field stays, so that neither emptying it nor its fault is hidden.
  const [faults, setFaults] = useState<Partial<Record<string, boolean>>>({});
  const shown = limits.filter(
    ({ rule }) =>
      hasBaseline || rule === 'minPassRate' || (gate?.[rule] ?? faults[rule]) !== undefined,
  );
  function noteFault(rule: string, isFaulty: boolean): void {
    const all = { ...faults, [rule]: isFaulty };
    setFaults(all);
    onMistyped?.(Object.values(all).includes(true));
  }
  return (
    <div className="gate-fields">
      {shown.map(({ rule, label, hint }) => (
        <SettingField
          key={rule}
          label={label}
          hint={hint}
          placeholder="Optional"
          notation={rule === 'maxBroken' ? caseCount : percentage}
          value={gate?.[rule]}
          change={(draft, limit) => changeGateRule(draft, rule, limit)}
          onFault={(isFaulty) => noteFault(rule, isFaulty)}
        />
      ))}
      <SelectField
        label="A case that cannot be graded"
        value={gate?.errors ?? 'block'}
        options={errorOptions}
        onChange={(errors) =>
          workbench.dispatch((draft) =>
            changeGateRule(draft, 'errors', errors === 'fail' ? errors : undefined),
          )
        }
      />
    </div>
  );
}

/** How the command runs the cases. */
export function RunFields(): ReactNode {
  const { repeat, timeoutSeconds } = useView((state) => state.settings);
  return (
    <div className="gate-fields">
      <SettingField
        label="Repeats"
        hint="A case must pass in each of them."
        placeholder="1"
        notation={repeatCount}
        value={repeat}
        change={(draft, times) => changeSetting(draft, 'repeat', times)}
      />
      <SettingField
        label="Time limit, seconds"
        hint="For each call and each command."
        placeholder={String(defaultTimeoutMs / 1000)}
        notation={seconds}
        value={timeoutSeconds}
        change={(draft, limit) => changeSetting(draft, 'timeoutSeconds', limit)}
      />
    </div>
  );
}
