import type { Edit } from '#core/model/change';
import type { Draft } from '#core/model/draft';
import type { OpenField } from '#workbench/session/typing';
import { useState } from 'react';
import { useTypingGuard } from './use-typing-guard';
import { useWorkbench } from './workbench-context';

interface AutosavedText {
  readonly value: string;
  readonly onChange: (event: { target: { value: string } }) => void;
  readonly onFocus: () => void;
  readonly onBlur: () => void;
}

/**
 * Props for a field that edits the draft: it autosaves, and each visit is one undo step. `place` is
 * the case, the cell or the message that the text belongs to, if any, and `about` the output that it judges.
 */
export function useAutosavedText(
  stored: string,
  command: (draft: Draft, text: string) => Edit,
  place?: Omit<OpenField, 'text' | 'store'>,
  about?: string,
): AutosavedText {
  const workbench = useWorkbench();
  const [typed, setTyped] = useState<string>();
  const hold = (text: string): void => {
    workbench.typing.field = place && { ...place, text, store: command };
  };
  const open = typed === undefined ? undefined : { ...place, text: typed, store: command };
  useTypingGuard(stored, open, () => setTyped(undefined), about);
  return {
    value: typed ?? stored,
    onChange: ({ target: { value } }) => {
      setTyped(value);
      hold(value);
      workbench.autosave((draft) => command(draft, value));
    },
    onFocus: () => hold(stored),
    onBlur: () => {
      // Switching to another window blurs the field too, but it keeps the keyboard.
      if (place && !document.hasFocus()) workbench.typing.flush();
      else workbench.typing.finish();
      setTyped(undefined);
    },
  };
}
