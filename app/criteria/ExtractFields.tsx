import type { Extract } from '#core/grading/fields';
import type { ReactNode } from 'react';
import { SelectField, TextField } from '../kit/fields';

const parts = [
  { value: 'all', label: 'All of it' },
  { value: 'jsonPath', label: 'A JSON field' },
  { value: 'regex', label: 'A regex match' },
] as const;

const inputs = {
  jsonPath: { label: 'JSON path', placeholder: '$.category', hint: undefined },
  regex: {
    label: 'regex',
    placeholder: 'Answer: *(.+)',
    hint: 'The last match, or its first group.',
  },
};

interface Props {
  readonly subject: 'Output' | 'Expected';
  readonly extract?: Extract;
  readonly error?: string;
  readonly onChange: (extract: Extract | undefined) => void;
}

export function ExtractFields({ subject, extract, error, onChange }: Props): ReactNode {
  const part = extract && (extract.regex === undefined ? 'jsonPath' : 'regex');
  return (
    <div className="row">
      <SelectField
        label={`${subject} part`}
        value={part ?? 'all'}
        options={parts}
        onChange={(chosen) => onChange(chosen === 'all' ? undefined : { [chosen]: '' })}
      />
      {part && (
        <TextField
          {...inputs[part]}
          label={`${subject} ${inputs[part].label}`}
          mono
          value={extract[part] ?? ''}
          error={error}
          onChange={(text) => onChange({ [part]: text })}
        />
      )}
    </div>
  );
}
