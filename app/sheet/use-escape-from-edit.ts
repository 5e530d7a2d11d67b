import { editsUnderWay } from '#workbench/session/large-edits';
import { useEffect } from 'react';
import { useWorkbench } from './workbench-context';

const usesEscape =
  '[role=dialog], [role=menu], .inspector, .replace-bar, input, select, textarea:not([data-idle])';

/** Esc cancels a large edit and does nothing else, unless a field or what Esc closes has the key. */
export function useEscapeFromEdit(): void {
  const workbench = useWorkbench();
  useEffect(() => {
    const cancel = (event: KeyboardEvent): void => {
      const edit = editsUnderWay.get(workbench.sheet);
      if (!edit || event.key !== 'Escape' || event.repeat) return;
      if (workbench.state.dialog || (event.target as Element).closest(usesEscape)) return;
      event.stopPropagation();
      edit.abort();
    };
    addEventListener('keydown', cancel, true);
    return () => removeEventListener('keydown', cancel, true);
  }, [workbench]);
}
