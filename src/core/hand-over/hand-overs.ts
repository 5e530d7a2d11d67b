// A hand-over is a time when a dataset left as a file or came from one. What the file held is kept
// as an ancestor, against which a later file of the same line is merged three ways.
import { changeSetting } from '#core/commands/settings';
import type { Edit } from '#core/model/change';
import type { Settings } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';

export type HandOverKind = 'suite' | 'file';

export interface HandOver {
  readonly id: string;
  readonly kind: HandOverKind;
  readonly event: 'opened' | 'exported' | 'merged';
  readonly fileName: string;
  readonly time: number;
  /** The last of `Settings.merges` at the time. */
  readonly afterMerge?: string;
  /** The stored ancestor's name. Unset until it is stored, and once it has been dropped. */
  readonly ancestor?: string;
}

/** Counted apart, so that exports that went nowhere never push out what the other side is known to have. */
const ancestorsKept = { suite: { sent: 3, received: 2 }, file: { sent: 4, received: 2 } };
const gapsKept = 8;
const mergesKept = 100;

export const isSent = ({ event }: HandOver): boolean => event === 'exported';
const isOfGroup = (one: HandOver, other: HandOver): boolean =>
  one.kind === other.kind && isSent(one) === isSent(other);

export function lastMerge({ merges }: Settings): string | undefined {
  return merges?.at(-1);
}

/** The merge and its id are one undo step, so the sheet itself tells which ancestors are its own. */
export function withMergeNoted(draft: Draft, edit: Edit, id: string): Edit {
  const merges = [...(draft.settings.merges ?? []), id].slice(-mergesKept);
  const noted = changeSetting(draft, 'merges', merges).assignments;
  return { label: edit.label, assignments: edit.assignments.concat(noted) };
}

/** Beside the ancestor of an undone merge, the sheet would seem to have reverted all that came in. */
function stands({ afterMerge }: HandOver, merges: readonly string[] = []): boolean {
  return afterMerge === undefined || merges.includes(afterMerge);
}

/** The list, oldest first, once the hand-over with this id has its ancestor. */
export function withAncestor(
  all: readonly HandOver[],
  id: string,
  ancestor: string,
  merges: Settings['merges'],
): HandOver[] {
  const place = all.findIndex((each) => each.id === id);
  const given = all[place];
  if (!given) return [...all];
  const isKept = (each: HandOver): boolean => each === given || stands(each, merges);
  const previous = all.slice(0, place).findLast((each) => isOfGroup(each, given) && isKept(each));
  if (previous?.ancestor === ancestor) return all.toSpliced(place, 1);

  const group = all.filter((each) => isOfGroup(each, given));
  const stored = group.filter((each) => each === given || each.ancestor);
  const limit = ancestorsKept[given.kind][isSent(given) ? 'sent' : 'received'];
  const undoneFirst = stored.toSorted((a, b) => Number(isKept(a)) - Number(isKept(b)));
  const dropped = undoneFirst.slice(0, -limit);
  const gaps = group.filter((each) => !stored.includes(each) || dropped.includes(each));
  const forgotten = gaps.slice(0, -gapsKept);
  return all
    .filter((each) => !forgotten.includes(each))
    .map((each) => (each === given ? { ...each, ancestor } : each))
    .map((each) => (dropped.includes(each) ? { ...each, ancestor: undefined } : each));
}

export interface Candidate extends HandOver {
  readonly ancestor: string;
  /** The export before it is not stored, so a file that is closest to this one may be of that one. */
  readonly followsGap: boolean;
}

/** The ancestors that the sheet descends from, oldest first and each once. */
export function candidatesAmong(
  all: readonly HandOver[],
  kind: HandOverKind,
  merges: Settings['merges'],
): Candidate[] {
  const standing = all.filter((each) => each.kind === kind && stands(each, merges));
  const sent = standing.filter(isSent);
  const byName = new Map<string, Candidate>();
  for (const each of standing) {
    const { ancestor } = each;
    if (!ancestor || (isSent(each) && byName.has(ancestor))) continue;
    const previous = sent[sent.indexOf(each) - 1];
    byName.set(ancestor, { ...each, ancestor, followsGap: !!previous && !previous.ancestor });
  }
  return [...byName.values()];
}
