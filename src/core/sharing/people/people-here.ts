import type { Presence, Share } from '../link/status';

export interface PersonHere {
  /** The member's id. */
  readonly id: string;
  readonly name: string;
  /** Their place among the members, which gives them their colour. */
  readonly place: number;
  /** One for each of their tabs that has its cursor in a case. */
  readonly cells: readonly NonNullable<Presence['cell']>[];
}

/** The other members who have the dataset open, each once, in the members' order. */
export function peopleHere({ me, members }: Share, presence: readonly Presence[]): PersonHere[] {
  return members.flatMap(({ id, name, isRevoked }, place) => {
    const tabs = presence.filter(({ member }) => member === id);
    if (tabs.length === 0 || id === me.id || isRevoked) return [];
    return { id, name, place, cells: tabs.flatMap(({ cell }) => cell ?? []) };
  });
}

const graphemes = new Intl.Segmenter();

/** Of the first word and the last, in any script. */
export function initialsOf(name: string): string {
  const firsts = name.split(/\s+/).flatMap((word) => {
    const letters = Array.from(graphemes.segment(word), ({ segment }) => segment);
    return letters.find((each) => /[\p{L}\p{N}\p{So}]/u.test(each)) ?? [];
  });
  const [first = '?', ...rest] = firsts.map((each) => each.toUpperCase());
  // Arabic letters would join into a word.
  const gap = /\p{Script=Arabic}/u.test(first) ? '\u200c' : '';
  return [first, ...rest.slice(-1)].join(gap);
}
