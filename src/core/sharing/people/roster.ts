// The members of a shared dataset as the people of a split, who go by name.
import { asPerson } from '#core/team/split';
import type { Labeller } from '#core/team/work';
import type { Share } from '../link/status';
import { namesIn } from './names';

export interface Roster {
  readonly me: Labeller;
  /** Those who can give answers. */
  readonly people: readonly string[];
}

const known = new WeakMap<Share, Roster>();

/** The same object for the same share, which lets a count reuse what it knows of each case. */
export function rosterOf(share: Share): Roster {
  const earlier = known.get(share);
  if (earlier) return earlier;
  const names = namesIn(share.members);
  const personOf = ({ rater, name }: Share['me']): string =>
    asPerson(names.ofMember(rater) ?? name);
  const members = new Map(share.members.map((each) => [each.rater, personOf(each)]));
  const people = share.members
    .filter(({ role, isRevoked }) => role !== 'viewer' && !isRevoked)
    .map(personOf)
    .sort((a, b) => a.localeCompare(b));
  const me: Labeller = {
    id: share.me.rater,
    name: personOf(share.me),
    nameInTeam: (rater, signed) => members.get(rater) ?? names.of(rater, signed),
  };
  const roster = { me, people };
  known.set(share, roster);
  return roster;
}
