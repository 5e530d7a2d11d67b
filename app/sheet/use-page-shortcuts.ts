import { useEffect } from 'react';
import { isTextField } from '../kit/focus';
import { hasModifier, letterOf } from '../kit/keys';
import { useWorkbench } from './workbench-context';

/** Shortcuts that work wherever the focus is, except in a dialog or while text is being edited. */
export function usePageShortcuts(): void {
  const workbench = useWorkbench();
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const target = event.target as Element;
      if (event.defaultPrevented || !hasModifier(event) || target.closest('[role=dialog]')) return;
      const letter = letterOf(event);
      const isEditingText = isTextField(target) && !target.matches('[data-idle]');
      if (letter === 's') workbench.typing.flush();
      else if (isEditingText) return;
      else if (letter === 'y' || (letter === 'z' && event.shiftKey)) workbench.redo();
      else if (letter === 'z') workbench.undo();
      else return;
      event.preventDefault();
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, [workbench]);
}
