import { Check, CircleAlert, Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';
import { createStore, useStore } from 'zustand';
import { useView } from '../workbench-context';

const saveStates = {
  saved: { icon: Check, text: 'Saved' },
  saving: { icon: Ellipsis, text: 'Saving…' },
  failed: { icon: CircleAlert, text: 'Not saved' },
};

/** While it is set, what is saved still shows as saving. */
export const savedIsHeld = createStore(() => false);

export function SaveStatus(): ReactNode {
  const isHeld = useStore(savedIsHeld);
  const saving = useView((state) => (isHeld && state.saving === 'saved' ? 'saving' : state.saving));
  const { icon: Icon, text } = saveStates[saving];
  // Not read aloud on every edit; a failure has its own alert.
  return (
    <span
      className={`save-status ${saving}`}
      role="status"
      aria-label="Save status"
      aria-live="off"
    >
      <Icon />
      {text}
    </span>
  );
}
