import type { Workbench } from '#workbench/session/workbench';
import { useEffect } from 'react';
import { isTextField } from '../kit/focus';
import { hasModifier, letterOf } from '../kit/keys';
import { useWorkbench } from './workbench-context';

function selectField(selector: string): void {
  const field = document.querySelector<HTMLInputElement>(selector);
  field?.focus();
  field?.select();
}

export function openReplaceBar(workbench: Workbench): void {
  if (workbench.limitedTo) return selectField('[data-search]');
  workbench.set({ isReplacing: true });
  selectField('[data-find]');
}

function actionFor(event: KeyboardEvent, workbench: Workbench): (() => void) | undefined {
  const target = event.target as Element;
  const isEditingText = isTextField(target) && !target.matches('[data-idle]');
  if (!hasModifier(event)) {
    const asksForHelp = event.key === '?' && !isEditingText;
    return asksForHelp ? () => workbench.set({ dialog: { kind: 'shortcuts' } }) : undefined;
  }
  const actions: Record<string, (() => void) | undefined> = {
    s: () => workbench.typing.flush(),
    // Review mode leaves finding to the browser.
    ...(!workbench.state.isReviewing && {
      f: () => selectField('[data-search]'),
      h: () => openReplaceBar(workbench),
    }),
    // In a text field, these are the field's own.
    ...(!isEditingText && {
      y: () => workbench.redo(),
      z: () => (event.shiftKey ? workbench.redo() : workbench.undo()),
    }),
  };
  return actions[letterOf(event)];
}

/** Shortcuts that work wherever the focus is, except in a dialog. */
export function usePageShortcuts(): void {
  const workbench = useWorkbench();
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      if (event.defaultPrevented || (event.target as Element).closest('[role=dialog]')) return;
      const action = actionFor(event, workbench);
      if (action) event.preventDefault();
      action?.();
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, [workbench]);
}
