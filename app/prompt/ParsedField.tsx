import { editPrompt } from '#core/commands/prompt';
import { messageOf } from '#core/model/problem';
import type { Prompt } from '#core/model/prompt';
import { useState, type ReactNode } from 'react';
import { TextField } from '../kit/fields';
import { useTypingGuard } from '../sheet/use-typing-guard';
import { useWorkbench } from '../sheet/workbench-context';

interface ParsedFieldProps {
  readonly label: string;
  readonly stored: string;
  /** Throws if the text is no value yet. */
  readonly parse: (text: string) => (prompt: Prompt) => Partial<Prompt>;
  readonly rows?: number;
  readonly placeholder?: string;
  readonly hint?: string;
  readonly mono?: boolean;
}

/** Autosaves into the prompt whenever its text can be read. Text that cannot stays, with the reason. */
export function ParsedField({ stored, parse, ...field }: ParsedFieldProps): ReactNode {
  const workbench = useWorkbench();
  const [typed, setTyped] = useState<{ text: string; error?: string }>();
  useTypingGuard(
    stored,
    typed && { text: typed.text, store: (draft, text) => editPrompt(draft, parse(text)) },
    () => setTyped(undefined),
  );
  const onChange = (text: string): void => {
    try {
      const changes = parse(text);
      workbench.autosave((draft) => editPrompt(draft, changes));
      setTyped({ text });
    } catch (error) {
      setTyped({ text, error: `${messageOf(error)} Not in use until mended.` });
    }
  };
  const onBlur = (): void => {
    workbench.typing.finish();
    if (!typed?.error) setTyped(undefined);
  };
  return (
    <div onBlur={onBlur}>
      <TextField
        {...field}
        value={typed?.text ?? stored}
        error={typed?.error}
        onChange={onChange}
      />
    </div>
  );
}
