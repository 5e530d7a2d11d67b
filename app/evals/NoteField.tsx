import { useState, type ReactNode } from 'react';
import { useCanEdit } from './team';

interface NoteFieldProps {
  readonly label: string;
  readonly stored: string;
  readonly placeholder?: string;
  readonly className?: string;
  readonly onSave: (text: string) => void;
}

/** Text that is edited in place, and saved as it is typed. */
export function NoteField({
  label,
  stored,
  onSave,
  className = '',
  placeholder,
}: NoteFieldProps): ReactNode {
  const [typed, setTyped] = useState<string>();
  const canEdit = useCanEdit();
  return (
    <textarea
      className={`title-field note-field ${className}`}
      aria-label={label}
      placeholder={canEdit ? placeholder : undefined}
      readOnly={!canEdit}
      // From then on it follows what a teammate or another tab writes there.
      onBlur={() => setTyped(undefined)}
      dir="auto"
      rows={1}
      value={typed ?? stored}
      onChange={({ target }) => {
        setTyped(target.value);
        onSave(target.value);
      }}
    />
  );
}
