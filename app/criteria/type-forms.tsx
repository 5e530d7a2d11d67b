import type { CriterionType } from '#core/grading/criterion';
import type { ReactNode } from 'react';
import { Amount, Choice, Code, Threshold, Toggle } from './controls';
import type { Form, TypeForm } from './form';
import { modelForms } from './model-forms';
import { SchemaField } from './SchemaField';

const leniency = (form: Form): ReactNode => (
  <>
    <Toggle form={form} field="ignoreCase" label="Ignore case" />
    <Toggle form={form} field="ignoreAccents" label="Ignore accents" />
    <Toggle
      form={form}
      field="ignoreTypography"
      label="Ignore the style of quotes, dashes and spaces"
    />
  </>
);

const methods = {
  levenshtein: 'Levenshtein: characters changed',
  'token-f1': 'Token F1: words shared',
  'rouge-l': 'ROUGE-L: words shared, in order',
  bleu: 'BLEU: phrases shared',
};

function similarityFields(form: Form): ReactNode {
  const { method = 'levenshtein', maxDistance } = form.values;
  const methodForm: Form = {
    ...form,
    change: (changes) => form.change({ ...changes, maxDistance: undefined }),
  };
  return (
    <>
      <Choice form={methodForm} field="method" label="Method" options={methods} />
      <div className="row">
        <Threshold form={form} />
        {(method === 'levenshtein' || maxDistance !== undefined) && (
          <Amount form={form} field="maxDistance" label="Or most edits allowed" />
        )}
      </div>
    </>
  );
}

/** Each type's own part of the criterion dialog. */
export const typeForms: Record<CriterionType, TypeForm> = {
  ...modelForms,
  equals: {
    summary: 'The output is the expected text.',
    initial: { ignoreTypography: true },
    fields: (form) => (
      <div className="row criterion-toggles">
        <Toggle form={form} field="keepSpaces" label="Outer spaces count" />
        {leniency(form)}
      </div>
    ),
  },
  contains: {
    summary: 'The output includes the expected text.',
    initial: { ignoreTypography: true },
    fields: (form) => (
      <>
        <Choice
          form={form}
          field="mode"
          label="Of several texts, require"
          hint={
            form.values.negate && form.values.mode !== 'any'
              ? 'Negated, this fails only if all are there. To forbid each, choose At least one.'
              : undefined
          }
          options={{ all: 'All', any: 'At least one' }}
        />
        <div className="row criterion-toggles">{leniency(form)}</div>
      </>
    ),
  },
  regex: {
    summary: 'A pattern matches in the output.',
    initial: { pattern: '' },
    fields: (form) => (
      <>
        <Code
          form={form}
          field="pattern"
          label="Pattern"
          placeholder="^ORD-\d{6}$"
          hint="JavaScript syntax, without the slashes."
        />
        <Code
          form={form}
          field="flags"
          label="Flags"
          hint="i ignores case, m makes ^ and $ match on each line, s lets . match a line break."
        />
      </>
    ),
  },
  number: {
    summary: 'Its one number is the expected one.',
    fields: (form) => (
      <div className="row">
        <Amount form={form} field="tolerance" label="Tolerance" placeholder="0" />
        <Choice
          form={form}
          field="decimal"
          label="Decimal mark"
          options={{ '.': 'Point: 1,234.5', ',': 'Comma: 1.234,5' }}
        />
      </div>
    ),
  },
  json: {
    summary: 'The output is JSON, of a given shape.',
    fields: (form) => (
      <>
        <SchemaField form={form} />
        <Toggle form={form} field="bare" label="Fail JSON that is inside a code fence" />
      </>
    ),
  },
  'json-match': {
    summary: 'The same JSON, in any key order.',
    fields: (form) => (
      <Toggle form={form} field="subset" label="Allow extra fields in the output" />
    ),
  },
  similarity: {
    summary: 'The output is close to the expected text.',
    fields: similarityFields,
  },
  length: {
    summary: 'The output is neither too short nor too long.',
    fields: (form) => (
      <div className="row">
        <Amount form={form} field="min" label="Minimum" />
        <Amount form={form} field="max" label="Maximum" />
        <Choice
          form={form}
          field="unit"
          label="Unit"
          options={{ characters: 'Characters', words: 'Words' }}
        />
      </div>
    ),
  },
  javascript: {
    summary: 'Your own code decides, in a sandbox.',
    initial: { code: 'return output.trim().length > 0;' },
    fields: (form) => (
      <>
        <Code
          form={form}
          field="code"
          label="Code"
          rows={7}
          hint="A function body that sees output and row.column_name. Return true or false, a score, or { pass, score, reason }."
        />
        <Threshold form={form} />
      </>
    ),
  },
};
