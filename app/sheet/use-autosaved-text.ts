import type { Edit } from '#core/dataset/change';
import type { Draft } from '#core/dataset/draft';
import { useState } from 'react';
import { useWorkbench } from './workbench-context';

interface AutosavedText {
  readonly value: string;
  readonly onChange: (event: { target: { value: string } }) => void;
  readonly onBlur: () => void;
}

/** Props for a field that edits the draft: it autosaves, and each visit is one undo step. */
export function useAutosavedText(
  stored: string,
  command: (draft: Draft, text: string) => Edit,
): AutosavedText {
  const workbench = useWorkbench();
  const [typed, setTyped] = useState<string>();
  return {
    value: typed ?? stored,
    onChange: ({ target: { value } }) => {
      setTyped(value);
      workbench.typing.update(() => command(workbench.draft, value));
    },
    onBlur: () => {
      workbench.typing.finish();
      setTyped(undefined);
    },
  };
}
