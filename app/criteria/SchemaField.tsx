import { type Json, readJson } from '#core/model/json-text';
import { useState, type ReactNode } from 'react';
import { Button } from '../kit/Button';
import { TextField } from '../kit/fields';
import { useWorkbench } from '../sheet/workbench-context';
import type { Form } from './form';

function schemaLike(value: Json): object {
  if (value === null) return {};
  if (Array.isArray(value)) return { type: 'array', items: schemaLike(value[0] ?? null) };
  if (typeof value !== 'object') return { type: typeof value };
  const properties = Object.entries(value).map(([key, child]) => [key, schemaLike(child)] as const);
  return {
    type: 'object',
    required: Object.keys(value),
    properties: Object.fromEntries(properties),
  };
}

function spelled(schema: unknown): string {
  return schema === undefined ? '' : JSON.stringify(schema, null, 2);
}

/** Text that is not JSON goes in as it is, and keeps the form from being saved. */
function schemaIn(text: string): unknown {
  const json = readJson(text);
  return 'value' in json ? json.value : text.trim() || undefined;
}

export function SchemaField({ form }: { readonly form: Form }): ReactNode {
  const { draft } = useWorkbench();
  const [typed, setText] = useState('');
  const { schema } = form.values;
  // The form's value can change without this field.
  const text = spelled(schemaIn(typed)) === spelled(schema) ? typed : spelled(schema);
  const [example] = useState(() =>
    draft.caseIds
      .slice(0, 20)
      .map((id) => readJson(draft.case(id)?.output?.text ?? ''))
      .find((json) => 'value' in json),
  );
  const change = (next: string): void => {
    setText(next);
    form.change({ schema: schemaIn(next) });
  };
  const json = readJson(text);
  return (
    <>
      <TextField
        label="JSON Schema"
        hint="Optional. Without one, any valid JSON passes."
        mono
        rows={4}
        value={text}
        error={text.trim() && 'fault' in json ? `Not JSON: ${json.fault}` : form.errorAt('schema')}
        onChange={change}
      />
      {example && text === '' && !form.values.extract && (
        <div className="row">
          <Button small onClick={() => change(spelled(schemaLike(example.value)))}>
            Draft a schema from an output
          </Button>
        </div>
      )}
    </>
  );
}
