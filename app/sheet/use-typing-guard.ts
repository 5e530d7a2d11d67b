import type { OpenField } from '#workbench/session/typing';
import { useLayoutEffect, useRef } from 'react';
import { useView, useWorkbench } from './workbench-context';

/** A folder hands an autosave back as its file reads: trimmed, and with the file's style of JSON. */
function plain(text: string): string {
  try {
    return /^\s*[[{]/.test(text) ? JSON.stringify(JSON.parse(text)) : text.trim();
  } catch {
    return text.trim();
  }
}

/**
 * A field that is being typed in shows its own text, and its next autosave would replace a change
 * made elsewhere unseen, or land in another branch. This calls `leave` and asks instead.
 * `typed` is unset until the first key. `about` is the output that the text judges, if it judges one.
 */
export function useTypingGuard(
  stored: string,
  typed: OpenField | undefined,
  leave: () => void,
  about?: string,
): void {
  const workbench = useWorkbench();
  const edits = useView((state) => state.editsElsewhere);
  const branch = useView((state) => state.link?.folder?.branch);
  const seen = useRef({ stored, about, edits, branch });
  const askedAbout = useRef<OpenField>(undefined);
  useLayoutEffect(() => {
    const before = seen.current;
    seen.current = { stored, about, edits, branch: branch ?? before.branch };
    const { dialog } = workbench.state;
    if (dialog?.kind === 'interrupted') {
      // Whoever changed it may still be typing, and their text must not be replaced unseen either.
      const { interruption } = dialog;
      const now = interruption.cause === 'output changed' ? about : stored;
      if (interruption.field === askedAbout.current && interruption.stored !== now)
        workbench.set({ dialog: { ...dialog, interruption: { ...interruption, stored: now } } });
      return;
    }
    if (!typed) return;
    const isChanged =
      edits !== before.edits &&
      stored !== before.stored &&
      [before.stored, typed.text].every((text) => plain(text) !== plain(stored));
    const isAboutOther = edits !== before.edits && about !== before.about;
    const isStranded =
      branch &&
      before.branch &&
      branch !== before.branch &&
      workbench.typing.isPending &&
      // A field that was left with a mistake in it has text too, but not the pending one.
      (document.activeElement as HTMLInputElement | null)?.value === typed.text;
    if (!isChanged && !isAboutOther && !isStranded) return;
    workbench.typing.abandon();
    leave();
    askedAbout.current = typed;
    const cause = isChanged ? 'text changed' : 'branch changed';
    const change = isAboutOther
      ? ({ cause: 'output changed', stored: about } as const)
      : ({ cause, stored } as const);
    const interruption = { field: typed, removal: [], ...change };
    workbench.set({ dialog: { kind: 'interrupted', interruption } });
  });
}
