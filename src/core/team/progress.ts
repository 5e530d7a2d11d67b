import { hasData, type CaseId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { personKey } from '#core/model/labels/people';
import { isAnonymous } from '#core/raters/names';
import { workOn, type Labeller } from './work';

export interface Member {
  /** As the first of their cases spells it. */
  readonly name: string;
  readonly done: CaseId[];
  readonly left: CaseId[];
}

export interface TeamProgress {
  /** By name. Empty where the cases are not split. */
  readonly members: readonly Member[];
  /** Whichever of them has this profile's name. */
  readonly me: Member | undefined;
  /** The cases that no split has covered, such as those added since. */
  readonly undealt: readonly CaseId[];
  /** How many cases have each number of people. */
  readonly sizes: ReadonlyMap<number, number>;
  /** The names on answers that are no member's. */
  readonly outsiders: readonly string[];
  /** The cases that each person has done, whoever they were dealt to, by `personKey`. */
  readonly finished: ReadonlyMap<string, readonly CaseId[]>;
  /** The cases that nobody has done, out of `size`. */
  readonly open: readonly CaseId[];
  readonly size: number;
}

/** It yields after each case, so that it can be paused. */
export function* countProgress(draft: Draft, me: Labeller): Generator<undefined, TeamProgress> {
  const stored = draft.of();
  const members = new Map<string, Member>();
  const signers = new Map<string, string>();
  const sizes = new Map<number, number>();
  const undealt: CaseId[] = [];
  const finished = new Map<string, CaseId[]>();
  const open: CaseId[] = [];
  let covered = 0;
  for (const testCase of stored.cases) {
    const { id, assignedTo } = testCase;
    const work = workOn(stored, testCase, me);
    let isCovered = false;
    for (const [key, { name, isDone }] of work) {
      signers.set(key, name);
      if (!isDone) continue;
      isCovered = true;
      if (!finished.get(key)?.push(id)) finished.set(key, [id]);
    }
    if (isCovered) covered++;
    else if (hasData(testCase)) open.push(id);
    if (!assignedTo && hasData(testCase)) undealt.push(id);
    let size = 0;
    for (const name of assignedTo ?? []) {
      const key = personKey(name);
      const member = members.get(key) ?? { name, done: [], left: [] };
      members.set(key, member);
      const list = work.get(key)?.isDone ? member.done : member.left;
      // A file can name one person twice.
      if (list.at(-1) === id) continue;
      list.push(id);
      size++;
    }
    if (size > 0) sizes.set(size, (sizes.get(size) ?? 0) + 1);
    yield;
  }
  const myKey = personKey(me.name ?? '');
  return {
    members: [...members.values()].sort((a, b) => a.name.localeCompare(b.name)),
    me: members.get(myKey),
    undealt,
    sizes,
    finished,
    open,
    size: covered + open.length,
    outsiders: [...signers]
      .filter(([key, name]) => !members.has(key) && key !== myKey && !isAnonymous(name))
      .map(([, name]) => name),
  };
}

/** A case counts once for each of its people. */
export function totalsOf(members: readonly Member[]): { done: number; all: number } {
  const done = members.reduce((sum, member) => sum + member.done.length, 0);
  return { done, all: members.reduce((sum, { left }) => sum + left.length, done) };
}

/** The share of the cases that several people have, and how many people that mostly is. */
export function overlapOf({ sizes }: TeamProgress): { share: number; size: number } {
  const count = (entries: [number, number][]): number =>
    entries.reduce((sum, [, cases]) => sum + cases, 0);
  const shared = [...sizes].filter(([size]) => size > 1).sort((a, b) => b[1] - a[1]);
  return { share: count(shared) / (count([...sizes]) || 1), size: shared[0]?.[0] ?? 2 };
}
