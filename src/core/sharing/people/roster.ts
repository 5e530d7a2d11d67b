// The members of a shared dataset as the people of a split, who go by name.
import { personKey } from '#core/model/people';
import { asPerson } from '#core/team/split';
import type { Labeller } from '#core/team/work';
import type { Share } from '../link/status';

export interface Roster {
  readonly me: Labeller;
  /** Those who can give answers, each name once. */
  readonly people: readonly string[];
  /** The names that several of them have, as one person with two browsers does. */
  readonly namesakes: readonly string[];
}

const known = new WeakMap<Share, Roster>();

/** The same object for the same share, which lets a count reuse what it knows of each case. */
export function rosterOf(share: Share): Roster {
  const earlier = known.get(share);
  if (earlier) return earlier;
  const names = share.members
    .filter(({ role, isRevoked }) => role !== 'viewer' && !isRevoked)
    .map(({ name }) => asPerson(name));
  const alike = (name: string): string[] => names.filter((it) => personKey(it) === personKey(name));
  const people = [...new Set(names)].filter((name) => alike(name)[0] === name);
  people.sort((a, b) => a.localeCompare(b));
  const roster = {
    me: {
      id: share.me.rater,
      name: asPerson(share.me.name),
      members: new Map(share.members.map(({ rater, name }) => [rater, asPerson(name)])),
    },
    people,
    namesakes: people.filter((name) => alike(name).length > 1),
  };
  known.set(share, roster);
  return roster;
}
