import { descriptorOf } from '#core/grading/descriptors';
import type { Expected } from '#core/grading/fields';
import { titleOf } from '#core/model/names';
import { useState, type ReactNode } from 'react';
import { Checkbox, SelectField, TextField } from '../kit/fields';
import { useView } from '../sheet/workbench-context';
import { ExtractFields } from './ExtractFields';
import { expectedText, expectedValue, type Form, takesList, withChanges } from './form';

/** No column's name holds a space. */
const fixedValue = 'fixed value';

export function ExpectedFields({ form }: { readonly form: Form }): ReactNode {
  const columns = useView((state) => state.columns);
  const { expected = {} } = form.values;
  const { expects } = descriptorOf(form.values);
  const { column, value = '', anyOf } = expected;
  const isList = takesList(form.values);
  const stored = expectedText(value, isList);
  const [held, setText] = useState(stored);
  // The form's value can change without this field.
  const isCurrent =
    column !== undefined || expectedText(expectedValue(held, isList), isList) === stored;
  const text = isCurrent ? held : stored;
  const change = (changes: Expected): void =>
    form.change({ expected: withChanges(expected, changes) });
  const isGone = column !== undefined && !columns.some(({ name }) => name === column);
  return (
    <>
      <SelectField
        label="Expected"
        value={column ?? fixedValue}
        options={[
          ...(isGone ? [{ value: column, label: `${column} (deleted)` }] : []),
          ...columns.map((each) => ({ value: each.name, label: titleOf(each) })),
          { value: fixedValue, label: 'The same value for every case…' },
        ]}
        hint={
          expects === 'phrases' && column
            ? 'A cell holds one text, or a list such as ["one", "two"].'
            : undefined
        }
        error={isGone ? 'This column no longer exists. Choose another.' : undefined}
        onChange={(chosen) =>
          change(
            chosen === fixedValue
              ? { column: undefined, extract: undefined, value: expectedValue(text, isList) }
              : { column: chosen, value: undefined },
          )
        }
      />
      {column === undefined && (
        <TextField
          label="Expected value"
          hint={isList ? 'One on each line.' : undefined}
          rows={2}
          mono={expects === 'json'}
          value={text}
          error={form.errorAt('expected.value')}
          onChange={(typed) => {
            setText(typed);
            change({ value: expectedValue(typed, isList) });
          }}
        />
      )}
      {(column !== undefined || expected.extract) && (
        <ExtractFields
          subject="Expected"
          extract={expected.extract}
          error={form.errorAt('expected.extract')}
          onChange={(extract) => change({ extract })}
        />
      )}
      {(expects !== 'phrases' || anyOf) && (
        <Checkbox
          label={
            column
              ? 'Each cell is a list of acceptable answers'
              : 'Each line is an acceptable answer'
          }
          checked={anyOf ?? false}
          onChange={(checked) =>
            change({
              anyOf: checked || undefined,
              value: column ? undefined : expectedValue(text, checked),
            })
          }
        />
      )}
    </>
  );
}
