import { useLayoutEffect, type ReactNode } from 'react';

/** Stands in until a dialog's code has come. What is typed for it would overwrite the cursor's cell. */
export function DialogOnItsWay({ onClose }: { readonly onClose: () => void }): ReactNode {
  useLayoutEffect(() => {
    const drop = (event: KeyboardEvent): void => {
      event.preventDefault();
      event.stopPropagation();
      if (event.key === 'Escape') onClose();
    };
    addEventListener('keydown', drop, { capture: true });
    return () => removeEventListener('keydown', drop, { capture: true });
  });
  return <div className="dialog-overlay" />;
}
