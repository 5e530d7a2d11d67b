// Where each shape of JSON record keeps a field: the inverse of `entriesOf`.
import {
  goldenFieldsOf,
  hasDeepevalKeys,
  type GoldenField,
} from '#core/formats/golden/golden-fields';
import {
  customKey,
  isOwnMetadata,
  layoutIn,
  type GoldenLayout,
} from '#core/formats/golden/read-golden';
import { conversationValues, fieldValue } from '#core/formats/golden/write-golden';
import { removeAt, renameAt, setAt } from '#core/formats/json/json-splice';
import { memberOf, membersIn, type Member } from '#core/formats/json/json-text';
import { cellText } from '#core/formats/json/json-table';
import { shapeOf } from '#core/formats/json/read-json';
import { isAddedHeader } from '#core/formats/table';
import type { CaseId } from '#core/model/dataset';
import { parsed } from '#core/model/json-text';
import type { FileField } from './file-fields';
import { fitsAsJson, setStyled, type JsonStyle } from './json-style';

export type Key = Pick<FileField, 'header' | 'role' | 'system'>;

interface Writing {
  readonly style: JsonStyle;
  readonly id: CaseId;
  /** The headers that follow the field's. */
  readonly later: readonly string[];
}

/** One record, and what it would be after a change. */
interface Places {
  /** The ways to write the value, the best first. Reading tells which of them is exact. */
  set(key: Key, json: string, writing: Writing): string[];
  remove(key: Key, style: JsonStyle): string;
  /** Nothing, if the value has to move. */
  rename(key: Key, header: string, style: JsonStyle): string | undefined;
}

const metadataKey = 'additional_metadata';
const goldenKeys: readonly string[] = [...goldenFieldsOf({}), ...goldenFieldsOf({ turns: '' })];
const has = (members: readonly Member[], key: string): boolean =>
  memberOf(members, key) !== undefined;
const asString = (json: string): string => JSON.stringify(cellText(json));

/** Whether DeepEval looks for this key in records like this one. */
export function isGoldenKey(record: string, header: string): boolean {
  return goldenKeys.includes(header) && shapeOf(membersIn(record)) === 'golden';
}

export function placesIn(record: string): Places {
  const members = membersIn(record);
  const shape = shapeOf(members);
  if (shape === 'flat') return keyed(record, ({ header }) => [header]);
  if (shape === 'item') return keyed(record, (key) => itemPath(members, key));
  const layout = layoutIn(membersIn(memberOf(members, metadataKey)));
  return layout ? ownGolden(record, members, layout) : deepevalGolden(record, members);
}

function keyed(record: string, pathOf: (key: Key) => string[]): Places {
  return {
    set: (key, json, { style, later }) => [setStyled(record, pathOf(key), json, style, later)],
    remove: (key) => without(record, pathOf(key)),
    rename: (key, header) => {
      const path = pathOf(key);
      const isFree = !has(membersAt(record, path.slice(0, -1)), header);
      return path.at(-1) === key.header && isFree ? renameAt(record, path, header) : undefined;
    },
  };
}

function membersAt(record: string, path: readonly string[]): Member[] {
  return path.reduce((members, key) => membersIn(memberOf(members, key)), membersIn(record));
}

/** An object that is left empty goes too, but for those that tell the record's shape. */
function without(record: string, path: readonly string[]): string {
  const within = path.slice(0, -1);
  const siblings = membersAt(record, within);
  if (!has(siblings, path.at(-1) as string)) return record;
  const isLast = siblings.length === 1;
  if (isLast && within[0] === 'sample') return removeAt(record, [within]);
  const removed = removeAt(record, [path]);
  return isLast && within[0] === customKey ? setAt(removed, within, 'null') : removed;
}

function itemPath(members: readonly Member[], { header, role }: Key): string[] {
  if (role === 'outputs') return ['sample', 'output_text'];
  if (role === 'results') return [header];
  if (has(membersIn(memberOf(members, 'item')), header)) return ['item', header];
  const sample = memberOf(members, 'sample');
  const inSample = header.replace(/^sample\./, '');
  if (inSample !== header && has(membersIn(sample), inSample)) return ['sample', inSample];
  const isWrapper =
    header === 'item' ||
    header === 'evaluations' ||
    (header === 'sample' && sample?.startsWith('{'));
  return has(members, header) && !isWrapper ? [header] : ['item', header];
}

/** DeepEval's own fields keep their names and types. Any other is a custom column, which is text. */
function deepevalGolden(record: string, members: readonly Member[]): Places {
  const custom = membersIn(memberOf(members, customKey));
  const isSaved = hasDeepevalKeys((key) => has(members, key));
  const takesCustom = isSaved || has(members, customKey);
  const isCustom = ({ header }: Key): boolean =>
    has(custom, header) || (takesCustom && !has(members, header) && !goldenKeys.includes(header));
  const isFixed = (key: Key): boolean =>
    takesCustom && !isCustom(key) && goldenKeys.includes(key.header);
  const plain = keyed(record, (key) => (isCustom(key) ? [customKey, key.header] : [key.header]));
  return {
    set(key, json, writing) {
      const { header } = key;
      if (isCustom(key)) {
        const isText = (memberOf(custom, header) ?? '"').startsWith('"');
        return plain.set(key, isText ? asString(json) : json, writing);
      }
      if (!isFixed(key)) return plain.set(key, json, writing);
      const text = cellText(json);
      const old = memberOf(members, header) ?? 'null';
      const passages = header.endsWith('context') && old.startsWith('"') && parsed(text);
      const spellings = [
        ...(Array.isArray(passages) ? [JSON.stringify(passages.join('|'))] : []),
        ...(text === '' ? [header === 'input' || header === 'scenario' ? '""' : 'null'] : []),
        ...(/context$|tools|turns|metadata/.test(header) && /^[[{]/.test(text) && fitsAsJson(text)
          ? [text]
          : []),
        ...(header.endsWith('context') && text ? [fieldValue('context', text)] : []),
        json,
      ];
      const cleared = setStyled(record, [header], 'null', writing.style);
      return [
        ...spellings.flatMap((each) => plain.set(key, each, writing)),
        // Only here is an empty list of passages an empty cell that still names its column.
        ...(text === '' ? [setStyled(cleared, [customKey, header], '""', writing.style)] : []),
      ];
    },
    remove: (key, style) =>
      isFixed(key) && has(members, key.header)
        ? setStyled(record, [key.header], 'null', style)
        : plain.remove(key, style),
    rename: (key, header, style) =>
      isFixed(key) || isFixed({ header }) ? undefined : plain.rename(key, header, style),
  };
}

/** A cell goes in the field that its column fills, and as a custom column where that is not exact. */
function ownGolden(record: string, members: readonly Member[], layout: GoldenLayout): Places {
  const layoutPath = [metadataKey, 'goldsheet'];
  const metadata = membersIn(memberOf(members, metadataKey));
  const fieldOf = ({ header }: Key): string | undefined =>
    Object.keys(layout.fields).find((field) => layout.fields[field] === header) ??
    (header !== metadataKey &&
    !(header in layout.fields) &&
    (memberOf(members, header) ?? 'null') !== 'null' &&
    !isMadeUp(header)
      ? header
      : undefined);
  const isMadeUp = (field: string): boolean =>
    field === 'scenario' && !('scenario' in layout.fields) && 'turns' in layout.fields;
  const pathOf = ({ header, role, system }: Key): string[] | undefined => {
    if (role === 'outputs')
      return layout.fields[header] === 'output' ? [header] : [metadataKey, 'output'];
    if (role === 'results' || system) return [metadataKey, header];
    return isAddedHeader(header) ? [...layoutPath, header] : undefined;
  };
  const filled = (field: string | undefined, text: string, style: JsonStyle, id = ''): string => {
    if (field === undefined) return record;
    if (field === 'turns') {
      const { scenario = '""', turns = 'null' } = conversationValues(
        { id },
        '',
        text,
        () => undefined,
      );
      const next = setStyled(record, [field], turns, style);
      return isMadeUp('scenario') ? setStyled(next, ['scenario'], scenario, style) : next;
    }
    const json = fieldValue(field as GoldenField, text);
    if (field !== metadataKey) return setStyled(record, [field], json, style);
    const ours = metadata.filter(([key]) => isOwnMetadata(key));
    const all = [...membersIn(json), ...ours].map(
      ([key, value]) => `${JSON.stringify(key)}:${value}`,
    );
    return setStyled(record, [field], `{${all.join(',')}}`, style);
  };
  const withJsonList = (text: string, names: readonly unknown[], style: JsonStyle): string =>
    names.length > 0
      ? setStyled(text, [...layoutPath, 'json'], JSON.stringify(names), style)
      : without(text, [...layoutPath, 'json']);
  /** With no new name, the column is no longer listed. */
  const relisted = (
    text: string,
    from: string,
    to: string | undefined,
    style: JsonStyle,
  ): string => {
    const swap = (name: unknown): unknown[] =>
      name !== from ? [name] : to === undefined ? [] : [to];
    const fields = Object.entries(layout.fields).flatMap(([field, name]) =>
      swap(name).map((each) => [field, each] as const),
    );
    const listed = setStyled(
      text,
      [...layoutPath, 'columns'],
      JSON.stringify(layout.columns.flatMap(swap)),
      style,
    );
    const mapped = setStyled(
      listed,
      [...layoutPath, 'fields'],
      JSON.stringify(Object.fromEntries(fields)),
      style,
    );
    return withJsonList(mapped, layout.json?.flatMap(swap) ?? [], style);
  };
  return {
    set(key, json, { style, id, later }) {
      const path = pathOf(key);
      if (path)
        return [setStyled(record, path, json, style, [...later, 'evaluations', 'goldsheet'])];
      const { header } = key;
      const names = layout.json ?? [];
      const isJson = json !== 'null' && !json.startsWith('"');
      const listed = isJson
        ? [...new Set([...names, header])]
        : names.filter((name) => name !== header);
      const field = fieldOf(key);
      const next = withJsonList(filled(field, cellText(json), style, id), listed, style);
      const asCustom = setStyled(next, [customKey, header], asString(json), style, later);
      return field === undefined ? [asCustom] : [without(next, [customKey, header]), asCustom];
    },
    remove(key, style) {
      const path = pathOf(key);
      if (path?.length === 1) return setStyled(record, path, 'null', style);
      if (path) return without(record, path);
      const field = fieldOf(key);
      const emptied =
        field === undefined || field === metadataKey
          ? filled(field, '', style)
          : [field, ...(field === 'turns' && isMadeUp('scenario') ? ['scenario'] : [])].reduce(
              (text, each) => setStyled(text, [each], 'null', style),
              record,
            );
      return relisted(without(emptied, [customKey, key.header]), key.header, undefined, style);
    },
    rename(key, header, style) {
      const field = fieldOf(key);
      if (pathOf(key) || (field !== undefined && !(field in layout.fields))) return undefined;
      const isCustom = has(membersAt(record, [customKey]), key.header);
      const renamed = isCustom ? renameAt(record, [customKey, key.header], header) : record;
      return relisted(renamed, key.header, header, style);
    },
  };
}
