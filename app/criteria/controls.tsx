import { useState, type ReactNode } from 'react';
import { Checkbox, SelectField, TextField } from '../kit/fields';
import type { Form } from './form';

interface ControlProps {
  readonly form: Form;
  readonly field: string;
  readonly label: string;
  readonly hint?: string;
  readonly placeholder?: string;
}

export function Toggle({ form, field, label }: ControlProps): ReactNode {
  return (
    <Checkbox
      label={label}
      checked={form.values[field] === true}
      onChange={(checked) => form.change({ [field]: checked || undefined })}
    />
  );
}

interface ChoiceProps extends ControlProps {
  /** Labels by value. The first is the default. */
  readonly options: Readonly<Record<string, string>>;
}

export function Choice({ form, field, options, ...labelled }: ChoiceProps): ReactNode {
  const [byDefault = ''] = Object.keys(options);
  return (
    <SelectField
      {...labelled}
      value={(form.values[field] as string | undefined) ?? byDefault}
      options={Object.entries(options).map(([value, label]) => ({ value, label }))}
      onChange={(value) => form.change({ [field]: value === byDefault ? undefined : value })}
    />
  );
}

export function Code({
  form,
  field,
  ...rest
}: ControlProps & { readonly rows?: number }): ReactNode {
  return (
    <TextField
      {...rest}
      mono
      value={(form.values[field] as string | undefined) ?? ''}
      error={form.errorAt(field)}
      onChange={(text) => form.change({ [field]: text })}
    />
  );
}

function numberIn(text: string): number | undefined {
  if (text.trim() === '') return undefined;
  // "0,5" is a half wherever it is typed, but "1,000" could be one or a thousand.
  return /^\s*[1-9]\d*,\d{3}\s*$/.test(text) ? NaN : Number(text.replace(',', '.'));
}

export function Amount({ form, field, ...rest }: ControlProps): ReactNode {
  const value = form.values[field] as number | undefined;
  const [text, setText] = useState(String(value ?? ''));
  return (
    <TextField
      {...rest}
      inputMode="decimal"
      value={Object.is(numberIn(text), value) ? text : String(value ?? '')}
      error={
        Number.isNaN(value) ? 'Enter a plain number, such as 1000 or 0.5' : form.errorAt(field)
      }
      onChange={(typed) => {
        setText(typed);
        form.change({ [field]: numberIn(typed) });
      }}
    />
  );
}

export function Threshold({ form }: { readonly form: Form }): ReactNode {
  return (
    <Amount
      form={form}
      field="threshold"
      label="Passing score"
      placeholder="0.5"
      hint="From 0 to 1."
    />
  );
}
