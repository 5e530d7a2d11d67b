import { keyOf, type Incoming } from '#core/commands/incoming/incoming';
import { matchColumns } from '#core/commands/incoming/match-columns';
import type { Case, Column } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { stepThrough, type Steps } from '#core/model/lists/steps';

/** The names of the columns that identify a case. None means `case_id`. */
export type MatchKey = readonly string[];

export interface Matching {
  readonly pairs: readonly { readonly mine: Case; readonly theirs: Case }[];
  readonly added: readonly Case[];
  /** The file's cases that are left out, by their numbers in it, since their key is empty. */
  readonly empty: readonly number[];
  /** Likewise, since more than one case has their key, in the file or in the sheet. */
  readonly repeated: readonly { readonly number: number; readonly key: string }[];
}

/** The file's columns that the sheet has, under the sheet's names for them. */
function sharedColumns(draft: Draft, { columns }: Incoming): Column[] {
  const matches = matchColumns(draft.columns, columns);
  return columns.flatMap((column) => {
    const name = matches.get(column)?.name;
    return name ? { ...column, name } : [];
  });
}

function keyReader(columns: readonly Column[], key: MatchKey): (testCase: Case) => string {
  if (key.length === 0) return ({ id }) => id;
  const ids = key.map((name) => columns.find((column) => column.name === name)?.id ?? '');
  return (testCase) => keyOf(testCase, ids);
}

export function* matchCases(draft: Draft, incoming: Incoming, key: MatchKey): Steps<Matching> {
  const theirKey = keyReader(sharedColumns(draft, incoming), key);
  const myKey = keyReader(draft.columns, key);
  const keys: string[] = [];
  const holders = new Map<string, { isRepeated: boolean; mine?: Case }>();
  yield* stepThrough(incoming.cases, (each) => {
    const text = key.length === 0 && incoming.madeUpIds.has(each.id) ? '' : theirKey(each);
    keys.push(text);
    holders.set(text, { isRepeated: holders.has(text) });
  });
  yield* stepThrough(draft.cases, (mine) => {
    const holder = holders.get(myKey(mine));
    if (holder?.mine) holder.isRepeated = true;
    else if (holder) holder.mine = mine;
  });
  const pairs: Matching['pairs'][number][] = [];
  const repeated: Matching['repeated'][number][] = [];
  const added: Case[] = [];
  const empty: number[] = [];
  yield* stepThrough(incoming.cases.entries(), ([index, theirs]) => {
    const text = keys[index] ?? '';
    const { mine, isRepeated } = holders.get(text) ?? {};
    if (text === '') empty.push(index + 1);
    else if (isRepeated) repeated.push({ number: index + 1, key: text });
    else if (mine) pairs.push({ mine, theirs });
    else added.push(theirs);
  });
  return { pairs, added, empty, repeated };
}

/** `case_id` if the file has any, each column that both sides have, then all of those together. */
export function possibleKeys(draft: Draft, incoming: Incoming): MatchKey[] {
  const shared = sharedColumns(draft, incoming).map(({ name }) => name);
  return [
    ...(incoming.madeUpIds.size < incoming.cases.length ? [[]] : []),
    ...shared.map((name) => [name]),
    ...(shared.length > 1 ? [shared] : []),
  ];
}

const sampleSize = 2000;

/** The key that pairs the most of the file's first cases; of equals, an id, else the first. */
export function* proposeKey(draft: Draft, incoming: Incoming): Steps<MatchKey | undefined> {
  const sample = { ...incoming, cases: incoming.cases.slice(0, sampleSize) };
  const isId = (key: MatchKey): boolean =>
    key.length < 2 && /(?:^|_)(?:id|key|uuid)$/.test(key[0] ?? 'id');
  const keys = possibleKeys(draft, incoming).sort((a, b) => Number(isId(b)) - Number(isId(a)));
  let best = { key: keys[0], paired: 0 };
  for (const key of keys) {
    const paired = (yield* matchCases(draft, sample, key)).pairs.length;
    if (paired > best.paired) best = { key, paired };
    if (paired === Math.min(sample.cases.length, draft.caseCount)) break;
  }
  return best.key;
}
