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
 * made elsewhere unseen. This calls `leave` and asks instead. `typed` is unset until the first key.
 */
export function useTypingGuard(
  stored: string,
  typed: OpenField | undefined,
  leave: () => void,
): void {
  const workbench = useWorkbench();
  const edits = useView((state) => state.editsElsewhere);
  const seen = useRef({ stored, edits });
  useLayoutEffect(() => {
    const before = seen.current;
    seen.current = { stored, edits };
    const isAsked = workbench.state.dialog?.kind === 'interrupted';
    if (!typed || edits === before.edits || isAsked) return;
    if (stored === before.stored) return;
    if ([before.stored, typed.text].some((text) => plain(text) === plain(stored))) return;
    workbench.typing.abandon();
    leave();
    const interruption = { field: typed, cause: 'text changed', removal: [], stored } as const;
    workbench.set({ dialog: { kind: 'interrupted', interruption } });
  });
}
