import { limits } from '#core/dataset/limits';
import { counted } from '#core/wording';
import type { ImportOptions } from './import-options';
import { eachObject } from './json-records';
import { JsonTable, type Entry } from './json-table';
import { isObject, measureValue, memberOf, membersOf, parsed, type Member } from './json-text';
import { goldenEntries, isGolden } from './read-golden';
import { BadRows, checkFieldCount, listed, mostFields, quote, type Table } from './table';
import { isRunRecord } from './tools/recognize';

export function readJson(text: string, fileName: string, options: ImportOptions): Table {
  const lines = text.includes('\n') ? text : text.replaceAll('\r', '\n');
  const wrapped = /\.json$/i.test(fileName) ? unwrapList(lines) : undefined;
  const badRows = new BadRows(options);
  const table = new JsonTable();
  eachObject(wrapped?.list ?? lines, badRows, (object, line) => {
    table.add(entriesOf(fieldsOf(object)), line);
  });
  const notices = [...(wrapped ? [wrapped.notice] : []), ...badRows.notices()];
  if (table.emptyRecords > 0) notices.push(`Dropped ${counted(table.emptyRecords, 'empty row')}.`);
  return { fields: table.fields, rows: table.rows, notices };
}

function fieldsOf(object: string): Member[] {
  const members = membersOf(object, mostFields);
  checkFieldCount(members.length);
  return members;
}

/** The one place that tells the shapes of records apart. */
function entriesOf(members: readonly Member[]): readonly Entry[] {
  if (isRunRecord((key) => memberOf(members, key) !== undefined)) return members;
  if (memberOf(members, 'item')?.startsWith('{')) return members.flatMap(itemEntries);
  if (isGolden(members)) return goldenEntries(members);
  return members;
}

/** A line of OpenAI Evals: `{"item": …, "sample": {"output_text": …}}`. */
function itemEntries([key, json]: Member): readonly Entry[] {
  if (key === 'evaluations') return [[key, json, 'results']];
  if (key === 'item' && json.startsWith('{')) return fieldsOf(json);
  if (key !== 'sample' || !json.startsWith('{')) return [[key, json]];
  return membersOf(json).map(([name, value]) =>
    name === 'output_text' ? ['output', value, 'outputs'] : [`sample.${name}`, value],
  );
}

/** The list in a file such as `{"version": 2, "cases": [{…}]}`, still on its own lines. */
function unwrapList(text: string): { list: string; notice: string } | undefined {
  const object = text.trim();
  if (!object.startsWith('{')) return undefined;
  const { end, depth } = measureValue(object, 0);
  // The object and its list are two levels above the cases.
  if (end < object.length || depth > limits.jsonDepth + 2) return undefined;
  if (!isObject(parsed(object))) return undefined;
  const members = fieldsOf(object);
  const [only, ...more] = members.filter(([, json]) => /^\[\s*\{/.test(json));
  if (!only || more.length > 0 || isGolden(members) || isOneCase(members)) return undefined;
  const [key, list] = only;
  const others = members.filter((member) => member !== only).map(([name]) => quote(name));
  return {
    list: text.slice(0, text.indexOf(list)).replace(/[^\n]+/g, '') + list,
    notice: `Read the cases from the list ${quote(key)}${others.length > 0 ? `, and left out ${listed(others)}` : ''}.`,
  };
}

/** A promptfoo test and an OpenAI Evals sample each hold a list of objects, too. */
function isOneCase(members: readonly Member[]): boolean {
  return members.some(([key]) => ['assert', 'ideal'].includes(key));
}
