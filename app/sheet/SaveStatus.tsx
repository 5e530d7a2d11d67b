import { Check, CircleAlert, Ellipsis } from 'lucide-react';
import type { ReactNode } from 'react';
import { useView } from './workbench-context';

const saveStates = {
  saved: { icon: Check, text: 'Saved' },
  saving: { icon: Ellipsis, text: 'Saving…' },
  failed: { icon: CircleAlert, text: 'Not saved' },
};

export function SaveStatus(): ReactNode {
  const saving = useView((state) => state.saving);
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
