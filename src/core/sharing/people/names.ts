// A split, progress and exports tell people apart by name, so a member's name is theirs alone.
import type { RaterId } from '#core/model/dataset';
import { personKey } from '#core/model/labels/people';
import { asPerson } from '#core/team/split';
import type { Member } from '../documents';

/** The same for two names that a split would take for one person's. */
export const memberKey = (name: string): string => personKey(asPerson(name));

/** Leaves room for a note within the length of a name in a split. */
const longestStem = 60;

function noted(name: string, note: string, isTaken: (name: string) => boolean): string {
  const stem = name.slice(0, longestStem).toWellFormed();
  let free = name;
  for (let count = 1; isTaken(free); count++)
    free = `${stem} (${count > 1 ? `${note} ${count}` : note})`;
  return free;
}

/** What the raters of a shared dataset are called. Every member's browser works out the same. */
export class TeamNames {
  private readonly members = new Map<RaterId, string>();
  private readonly keys = new Set<string>();

  /** `members` are in the order of joining. */
  constructor(members: readonly Member[]) {
    const presentFirst = members.toSorted((a, b) => Number(!!a.isRevoked) - Number(!!b.isRevoked));
    for (const { rater, name, isRevoked } of presentFirst) {
      const own = noted(name, isRevoked ? 'revoked' : 'namesake', this.isTaken);
      this.members.set(rater, own);
      this.keys.add(memberKey(own));
    }
  }

  ofMember(rater: RaterId): string | undefined {
    return this.members.get(rater);
  }

  /** Anyone can sign an answer with any name, so a member goes by the server's. */
  of(rater: RaterId, signed: string | undefined): string | undefined {
    const name = signed ?? rater;
    const own = this.members.get(rater) ?? noted(name, 'not a member', this.isTaken);
    return own === name && !this.members.has(rater) ? signed : own;
  }

  private readonly isTaken = (name: string): boolean => this.keys.has(memberKey(name));
}

const known = new WeakMap<readonly Member[], TeamNames>();

export function namesIn(members: readonly Member[]): TeamNames {
  const names = known.get(members) ?? new TeamNames(members);
  known.set(members, names);
  return names;
}
