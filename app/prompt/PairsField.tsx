import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button, IconButton } from '../kit/Button';
import { TextField } from '../kit/fields';
import { TemplateField } from './TemplateField';

export type Pairs = readonly (readonly [name: string, value: string])[];

interface PairsFieldProps {
  /** "Header", "Parameter". */
  readonly noun: string;
  readonly pairs: Pairs;
  readonly objectionTo: (name: string) => string | undefined;
  readonly onChange: (pairs: Pairs) => void;
}

export function PairsField({ noun, pairs, objectionTo, onChange }: PairsFieldProps): ReactNode {
  return (
    <>
      {pairs.map(([name, value], index) => (
        <div key={index} className="row pair">
          <TextField
            label={`${noun} ${index + 1}`}
            mono
            value={name}
            error={objectionTo(name)}
            onChange={(typed) => onChange(pairs.with(index, [typed, value]))}
          />
          <TemplateField
            label={`${noun} ${index + 1} value`}
            value={value}
            onChange={({ target }) => onChange(pairs.with(index, [name, target.value]))}
          />
          <IconButton
            icon={X}
            label={`Remove ${noun.toLowerCase()} ${index + 1}`}
            onClick={() => onChange(pairs.toSpliced(index, 1))}
          />
        </div>
      ))}
      <Button small icon={Plus} className="add-pair" onClick={() => onChange([...pairs, ['', '']])}>
        Add {noun.toLowerCase()}
      </Button>
    </>
  );
}
