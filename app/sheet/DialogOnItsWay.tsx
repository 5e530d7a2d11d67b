import { useLayoutEffect, type ReactNode } from 'react';
import { followWord } from '../kit/stray-typing';

/** Stands in until a dialog's code has come. What is typed for it would overwrite the cursor's cell. */
export function DialogOnItsWay({ onClose }: { readonly onClose: () => void }): ReactNode {
  useLayoutEffect(() => {
    const drop = (event: KeyboardEvent): void => {
      // The “?” that asked for the shortcuts may have begun a cell's text.
      followWord(event);
      event.preventDefault();
      event.stopPropagation();
      if (event.key === 'Escape') onClose();
    };
    addEventListener('keydown', drop, { capture: true });
    return () => removeEventListener('keydown', drop, { capture: true });
  });
  return <div className="dialog-overlay" />;
}
