import { compact, membersOf, readsAsJson, stringOf } from '#core/formats/json/json-text';
import { assignCaseField, type Assignment } from '#core/model/change';
import { cellOf, type Case, type Column } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { isObject, parsed } from '#core/model/json-text';
import { limits } from '#core/model/limits';
import { isReservedName, variableName } from '#core/model/names';
import { ordersBetween } from '#core/model/lists/order';
import { Problem } from '#core/model/problem';
import { gather, stepThrough, type Steps } from '#core/model/lists/steps';
import { addColumns, assignColumnField, addingColumn, type ColumnsAdded } from './columns';

/** What one key of a column's objects holds, as JSON text. */
interface Key {
  readonly source: Column;
  readonly name: string;
  readonly values: Map<Case, string>;
}

/** `isWhole`: no cell holds anything but an object, so the new columns say all that this one does. */
function* keysOf(
  draft: Draft,
  source: Column,
): Steps<{ source: Column; keys: Key[]; isWhole: boolean }> {
  const keys = new Map<string, Key>();
  let isWhole = true;
  yield* stepThrough(draft.cases, (testCase) => {
    const text = cellOf(testCase, source.id).trim();
    if (!text.startsWith('{') || !isObject(parsed(text))) {
      isWhole &&= text === '';
      return;
    }
    for (const [name, json] of membersOf(text)) {
      const key = keys.get(name) ?? { source, name, values: new Map<Case, string>() };
      keys.set(name, key);
      if (json !== 'null' && json !== '""') key.values.set(testCase, json);
    }
    if (keys.size > limits.columns) {
      throw new Problem(
        `“${source.name}” has more than ${limits.columns} keys, the most columns that a dataset holds.`,
      );
    }
  });
  return { source, keys: [...keys.values()], isWhole };
}

/** A column for each key of the objects in `sources`, beside its source, which is then hidden. */
export function* spreadColumns(draft: Draft, sources: readonly Column[]): Steps<ColumnsAdded> {
  const found = [];
  for (const source of sources) found.push(yield* keysOf(draft, source));
  const keys = found.flatMap((each) => each.keys);
  if (keys.length === 0) {
    throw new Problem(
      `There is nothing to spread: no cell holds a JSON object such as {"city": "Lima"}.`,
    );
  }
  const taken = new Set(draft.columns.map(({ name }) => name));
  const headers = keys.map(({ source, name }) => {
    const plain = variableName(name);
    const isFree = plain !== '' && !taken.has(plain) && !isReservedName(plain);
    taken.add(plain);
    return isFree ? name : `${source.name}_${name}`;
  });
  const orders = found.flatMap(({ source, keys: own }) => {
    const next = draft.columns[draft.columns.findIndex(({ id }) => id === source.id) + 1];
    return ordersBetween(source, next, own.length);
  });
  const cells: Assignment[] = [];
  const quoted = new Map<Case, string[]>();
  const columns: Column[] = [];
  for (const [place, added] of addColumns(draft, headers).columns.entries()) {
    const { values } = keys[place] as Key;
    const json = [...values.values()].some((value) => !value.startsWith('"'));
    yield* stepThrough(values, ([testCase, value]) => {
      const isText = value.startsWith('"');
      const after = isText ? stringOf(value) : compact(value);
      cells.push({ to: 'cell', id: testCase.id, column: added.id, after });
      if (json && isText && readsAsJson(after)) {
        quoted.set(testCase, [...(quoted.get(testCase) ?? testCase.quoted ?? []), added.id]);
      }
    });
    columns.push({ ...added, order: orders[place] as string, ...(json && { json }) });
  }
  const assignments = [
    ...columns.map(addingColumn),
    ...cells,
    ...(yield* gather(quoted, ([testCase, ids]) => assignCaseField(testCase, 'quoted', ids))),
    ...found.flatMap(({ source, keys: own, isWhole }) =>
      isWhole && own.length > 0 ? assignColumnField(source, 'hidden', true) : [],
    ),
  ];
  return { label: 'spread into columns', assignments, columns };
}
