import type { AncestorChoice } from '#core/hand-over/closest';
import type { Candidate } from '#core/hand-over/hand-overs';
import type { ReactNode } from 'react';
import { SelectField } from '../kit/fields';

const verbs = { opened: 'Opened from', exported: 'Exported as', merged: 'Merged from' };
const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });

export function ancestorLabel({ event, fileName, time }: Candidate): string {
  return `${verbs[event]} ${fileName}, ${when.format(time)}`;
}

interface AncestorFieldProps {
  readonly ancestors: AncestorChoice;
  readonly hint: string;
  readonly onChange: (ancestors: AncestorChoice) => void;
}

/** Which earlier state of the sheet the other side began from. */
export function AncestorField({ ancestors, hint, onChange }: AncestorFieldProps): ReactNode {
  const { candidates, chosen = '' } = ancestors;
  return (
    <SelectField
      label="Changes since"
      hint={hint}
      value={chosen}
      options={[
        ...candidates
          .map((each) => ({ value: each.ancestor, label: ancestorLabel(each) }))
          .reverse(),
        { value: '', label: 'No earlier state' },
      ]}
      onChange={(name) => onChange({ candidates, chosen: name || undefined })}
    />
  );
}
