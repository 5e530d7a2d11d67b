import { isSame, valueIn, withValue } from '#core/model/entries';
import { isObject } from '#core/model/json-text';
import { deletionAround, type Deletion } from '../losses/deletion';
import type { DocumentSet } from '../format/document-set';
import {
  answerAt,
  differences,
  isQuiet,
  sharedPart,
  type Fields,
  type Item,
  type Path,
} from '../format/fields';
import { OwnAnswers } from '../format/own-answers';
import { isPlainCase, itemSchemas } from '../format/schemas';
import { pathKey, type Entry, type Rivals } from '../format/shared-document';
import type { Surroundings } from './surroundings';

/** An edit that the documents hold and no sheet shows. */
export interface Loss extends Item {
  /** The same in every browser. */
  readonly key: string;
  readonly path: Path;
  /** `orphaned`: its column, variant or question was deleted. `deleted`: the item itself was. */
  readonly cause: 'overwritten' | 'orphaned' | 'deleted';
  readonly value: unknown;
  /** The ids of its author and of the member who overwrote or deleted. */
  readonly by: string;
  readonly lostTo: string;
  readonly time: number;
  /** When the value that replaced it was written. */
  readonly lostAt?: number;
  /** Set while its item, or the column, variant or question that it belongs to, is deleted. */
  readonly deletion?: Deletion;
}

/** A value that is not valid, or not valid together with another member's. */
export interface Skipped extends Item {
  readonly path: Path;
  readonly cause: string;
  readonly by?: string;
  readonly value?: unknown;
}

export interface Reading {
  /** In its stored form. Unset if the documents hold no valid one, or not yet. */
  readonly value?: Fields;
  readonly deletedBy?: string;
  /** Some of its values were left out, since what they belong to is not there. */
  readonly isWaiting?: boolean;
  readonly losses: Loss[];
  readonly skipped: Skipped[];
}

const withEdits = (base: Fields, edits: readonly Entry[]): Fields =>
  edits.reduce((item, { path, value }) => withValue(item, path, value), base);

function sharedLength(a: Path, b: readonly PropertyKey[]): number {
  const at = a.findIndex((step, index) => step !== b[index]);
  return at < 0 ? a.length : at;
}

function flawIn({ kind, id }: Item, value: Fields): { path: Path; message: string } | undefined {
  if (kind !== 'settings' && (value.id !== id || id === '__proto__'))
    return { path: ['id'], message: 'it is not the id that it is listed under' };
  if (kind === 'case' && isPlainCase(value)) return undefined;
  const [issue] = itemSchemas[kind].safeParse(value).error?.issues ?? [];
  const extra = issue?.code === 'unrecognized_keys' ? issue.keys.slice(0, 1) : [];
  return issue && { path: [...issue.path.map(String), ...extra], message: issue.message };
}

/** Leaves out the edits nearest to each flaw, until there is none. */
function validWith(item: Item, base: Entry, all: Entry[], skipped: Skipped[]): Fields | undefined {
  let edits = all;
  const left: Skipped[] = [];
  for (;;) {
    const value = withEdits(isObject(base.value) ? base.value : {}, edits);
    const flaw = flawIn(item, value);
    if (!flaw) return (skipped.push(...left), value);
    const nearness = ({ path }: Entry): number => sharedLength(path, flaw.path);
    const [suspect] = edits
      .filter((each) => nearness(each) > 0 || flaw.path.length === 0)
      .sort((a, b) => nearness(b) - nearness(a) || b.time - a.time);
    const { path, by, value: given } = suspect ?? { ...base, path: flaw.path };
    (suspect ? left : skipped).push({ ...item, path, by, value: given, cause: flaw.message });
    if (!suspect) return undefined;
    edits = edits.filter((each) => each !== suspect);
  }
}

function isPlain(documents: DocumentSet, item: Item, whole: Entry, around?: Surroundings): boolean {
  const { value, isGone } = whole;
  if (isGone || !isObject(value) || (value.ratings ?? value.labelledOutputs)) return false;
  return !documents.isAnswered(item) && !flawIn(item, value) && !!around?.isWhole(value);
}

/** One item as the documents have it: its whole value, then each field that was edited since. */
export function readItem(documents: DocumentSet, item: Item, around?: Surroundings): Reading {
  const { kind, id } = item;
  const losses: Loss[] = [];
  const skipped: Skipped[] = [];
  const skip = (path: Path, cause: string, by?: string): void =>
    void skipped.push({ kind, id, path, cause, by });
  const lose = (entry: Entry, cause: Loss['cause'], lostTo: string, lostAt?: number): void => {
    const { key, path, value, by, time } = entry;
    if (isQuiet(kind, path) || around?.isFollowed(entry) || entry.cleared !== undefined) return;
    const deletion = deletionAround(documents, item, path);
    losses.push({ kind, id, key, path, cause, value, by, lostTo, time, lostAt, deletion });
  };

  const entries = documents.holding(item).entries(item, (path) => skip(path, 'it is damaged'));
  const wholes: readonly Entry[] = entries?.get('') ?? [];
  const [only] = wholes;
  // Most cases are one value that nobody has touched, and joining reads them all.
  if (only && wholes.length === 1 && entries?.size === 1 && isPlain(documents, item, only, around))
    return { value: sharedPart(kind, only.value as Fields), losses, skipped };
  entries?.delete('');
  // In one order everywhere, since a bad entry can lie inside another.
  const fields = [...(entries ?? [])].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, it]) => it);
  const edits = fields.map(([first]) => first);
  let carried: Fields | undefined;
  const base = wholes.find((each) => (carried = validWith(item, each, edits, skipped)));
  if (!base || !carried) return { losses, skipped };

  const own = kind === 'case' ? new OwnAnswers(documents, id, skip) : undefined;
  const isCopy = ({ path }: Entry): boolean =>
    !!own && documents.speaksForThemselves(answerAt(path)?.rater ?? '');
  const made: Rivals[] = [...fields.filter(([first]) => !isCopy(first)), ...(own?.present ?? [])];
  for (const [first, ...rest] of made)
    for (const each of rest)
      if (each.change !== first.over && !isSame(each.value, first.value))
        lose(each, 'overwritten', first.by, first.time);
  for (const each of wholes.slice(wholes.indexOf(base) + 1))
    if (!each.isGone && each.change !== base.over && isObject(each.value))
      if (!isSame(withEdits(each.value, edits), carried))
        lose(each, 'overwritten', base.by, base.time);

  let value = sharedPart(kind, own?.over(carried) ?? carried);
  const hidden = new Set<string>();
  if (around && !around.isWhole(value)) {
    for (const { path, after } of differences(kind, undefined, value)) {
      const missing = around.missingFor(path);
      if (!missing) continue;
      value = withValue(value, path, undefined);
      hidden.add(pathKey(path));
      const [edit] = made.find(([first]) => isSame(first.path, path)) ?? [];
      const entry = edit ?? { ...base, key: base.key + pathKey(path), path, value: after };
      // An editor cannot clear a member's answer, and leaves a copy of what they saw instead.
      const wasSeen = isCopy(entry) && (!edit || isSame(valueIn(carried, path), after));
      const wasDeleted = base.isGone && isSame(valueIn(base.value as Fields, path), after);
      if (missing.deletedBy !== undefined && !wasSeen && !wasDeleted)
        lose(entry, 'orphaned', missing.deletedBy);
    }
  }
  const reading = { value, isWaiting: hidden.size > 0, losses, skipped };
  if (!base.isGone || kind === 'settings') return reading;
  for (const [first] of made)
    if (!hidden.has(pathKey(first.path)))
      if (!isSame(first.value, valueIn(base.value as Fields, first.path)))
        lose(first, 'deleted', base.by);
  return { ...reading, deletedBy: base.by };
}
