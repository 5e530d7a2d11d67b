import { isObject, parsed } from '#core/model/json-text';
import { isReservedName } from '#core/model/names';
import { goldenFieldsOf, hasDeepevalKeys } from './golden-fields';
import type { Entry } from '../json/json-table';
import {
  compact,
  memberOf,
  objectText,
  readsAsJson,
  stringOf,
  membersIn,
  type Member,
} from '../json/json-text';
import { isAddedHeader } from '../table';

/** What our export adds to a golden's metadata, under `goldsheet`, to restore the columns. */
export interface GoldenLayout {
  readonly columns: readonly string[];
  /** The column that each field came from. */
  readonly fields: Readonly<Record<string, unknown>>;
  /** The columns whose text, in this case, is a JSON value. */
  readonly json?: readonly unknown[];
}

export const customKey = 'custom_column_key_values';
const knownKeys = [
  ...goldenFieldsOf({}),
  customKey,
  'turns',
  'expected_outcome',
  'user_description',
  'persona',
];

/** The keys of `additional_metadata` that our export uses. */
export function isOwnMetadata(key: string): boolean {
  return key === 'goldsheet' || key === 'evaluations' || isReservedName(key);
}

export function isGolden(members: readonly Member[]): boolean {
  const has = (key: string): boolean => memberOf(members, key) !== undefined;
  return (
    has(customKey) ||
    hasDeepevalKeys(has) ||
    ((has('input') || has('scenario')) && has('additional_metadata'))
  );
}

export function goldenEntries(members: readonly Member[]): readonly Entry[] {
  const custom = membersIn(memberOf(members, customKey));
  const metadata = membersIn(memberOf(members, 'additional_metadata'));
  const layout = layoutIn(metadata);
  if (layout) return ownEntries(members, custom, metadata, layout);
  const isSaved = hasDeepevalKeys((key) => memberOf(members, key) !== undefined);
  return members.flatMap(([key, json]): readonly Entry[] => {
    if (key === customKey && json.startsWith('{')) return custom;
    // DeepEval writes every field, used or not; the unused ones would be empty columns.
    if (json === 'null' && (isSaved || knownKeys.includes(key))) return [];
    return [[key, isSaved && json.startsWith('"') ? listIn(key, json) : json]];
  });
}

/** Outside its JSON format DeepEval joins passages with `|`, and it once saved turns as text. */
function listIn(key: string, json: string): string {
  const text = stringOf(json);
  if (key === 'turns') return text.startsWith('[') && readsAsJson(text) ? text : json;
  if (key !== 'context' && key !== 'retrieval_context') return json;
  return JSON.stringify(text === '' ? [] : text.split('|'));
}

export function layoutIn(metadata: readonly Member[]): GoldenLayout | undefined {
  const layout = parsed(memberOf(metadata, 'goldsheet') ?? 'null');
  return isLayout(layout) ? layout : undefined;
}

function isLayout(value: unknown): value is GoldenLayout {
  return (
    isObject(value) &&
    isObject(value.fields) &&
    Array.isArray(value.columns) &&
    value.columns.every((name) => typeof name === 'string') &&
    (value.json === undefined || Array.isArray(value.json))
  );
}

function ownEntries(
  members: readonly Member[],
  custom: readonly Member[],
  metadata: readonly Member[],
  layout: GoldenLayout,
): Entry[] {
  const cells = new Map(layout.columns.map((name) => [name, 'null']));
  const others: Entry[] = [];
  const theirs = metadata.filter(([key]) => !isOwnMetadata(key));
  for (const [field, whole] of members) {
    const isMetadata = field === 'additional_metadata';
    if (field === customKey || whole === 'null' || (isMetadata && theirs.length === 0)) continue;
    const json = isMetadata ? objectText(theirs) : whole;
    const name = layout.fields[field];
    // DeepEval demands a scenario, so one that no column gave was made up from the turns.
    if (field === 'scenario' && name === undefined && 'turns' in layout.fields) continue;
    if (name === 'output') others.push([field, json, 'outputs']);
    else cells.set(typeof name === 'string' ? name : field, json);
  }
  for (const [name, json] of custom) cells.set(name, json);
  for (const [key, json] of metadata) {
    if (key === 'output') others.push(['actual_output', json, 'outputs']);
    else if (key === 'evaluations') others.push([key, json, 'results']);
    else if (key === 'goldsheet')
      others.push(...membersIn(json).filter(([name]) => isAddedHeader(name)));
    else if (isReservedName(key)) others.push([key, json]);
  }
  const restored = [...cells].map(([name, json]): Entry => {
    // Text goes out as a list or an object where the golden's field demands one.
    const isText = layout.columns.includes(name) && !layout.json?.includes(name);
    if (isText) return [name, /^[[{]/.test(json) ? JSON.stringify(compact(json)) : json];
    const text = layout.json?.includes(name) && json.startsWith('"') ? stringOf(json) : '';
    return [name, readsAsJson(text) ? text : json];
  });
  return [...restored, ...others];
}
