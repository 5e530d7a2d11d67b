import { encodings, type ImportOptions } from '#core/formats/import-options';
import type { ReactNode } from 'react';
import { Checkbox, Field, SelectField } from '../kit/fields';

const separators = [
  { value: '', label: 'Detect' },
  { value: ',', label: 'Comma' },
  { value: ';', label: 'Semicolon' },
  { value: 'tab', label: 'Tab' },
  { value: '|', label: 'Vertical bar' },
  { value: 'none', label: 'None: one column' },
];

interface Props {
  readonly options: ImportOptions;
  readonly onChange: (options: ImportOptions) => void;
}

export function ReadingOptions({ options, onChange }: Props): ReactNode {
  const change = (changes: ImportOptions): void => onChange({ ...options, ...changes });
  return (
    <>
      <Checkbox
        label="Keep spaces around CSV cells"
        checked={options.keepSpaces ?? false}
        onChange={(keepSpaces) => change({ keepSpaces })}
      />
      <details className="reading-options">
        <summary className="muted">Encoding, separator and header</summary>
        <div className="row">
          <SelectField
            label="Encoding"
            value={options.encoding ?? 'utf-8'}
            options={encodings.map(([value, label]) => ({ value, label }))}
            onChange={(encoding) => change({ encoding })}
          />
          <SelectField
            label="Separator"
            value={options.delimiter ?? ''}
            options={separators}
            onChange={(delimiter) => change({ delimiter: delimiter || undefined })}
          />
          <Field label="Header row">
            {(control) => (
              <input
                {...control}
                className="input"
                type="number"
                min={1}
                placeholder="Detect"
                value={options.headerRow ?? ''}
                onChange={({ target: { valueAsNumber: line } }) =>
                  change({ headerRow: line >= 1 ? Math.floor(line) : undefined })
                }
              />
            )}
          </Field>
        </div>
      </details>
    </>
  );
}
