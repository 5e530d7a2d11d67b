import { assignCaseField, type Assignment, type Edit } from '#core/model/change';
import { hasData, type Case, type CaseId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { fingerprint } from '#core/model/fingerprint';
import { personKey } from '#core/model/labels/people';
import { Problem } from '#core/model/problem';
import { gather, type Steps } from '#core/model/lists/steps';
import { quoted } from '#core/model/wording';
import { drawSize } from '#core/stats/stratified-draw';
import { Dealer } from './deal';
import { workOn, type Labeller, type WorkOnCase } from './work';

export interface Split {
  readonly ids: readonly CaseId[];
  readonly people: readonly string[];
  /** The share of the cases that several people label, and how many people that is. */
  readonly overlap: number;
  readonly overlapSize: number;
  readonly seed: string;
  /** A case stays with whoever has done it, or has it already and has begun it. */
  readonly keepsWork: boolean;
  /** Evens out what people have of the other cases too. */
  readonly countsOthers?: boolean;
}

interface Share {
  readonly name: string;
  cases: number;
  /** Those that someone else labels too. */
  shared: number;
  /** Those that stay with them for the work that they have done. */
  kept: number;
}

export interface Dealt {
  /** The people of each case that is dealt. Any other case keeps its own. */
  readonly assigned: ReadonlyMap<CaseId, readonly string[]>;
}

export interface SplitPlan extends Dealt {
  readonly shares: readonly Share[];
  /** The cases that go to several people. */
  readonly overlapping: number;
}

const mostPeople = 50;
const longestName = 80;
const nameSeparator = /[\n\t,;，、；،]/;

export function objectionToNewcomer(team: readonly string[], name: string): string | undefined {
  if (team.length >= mostPeople)
    return `The cases can be split among at most ${mostPeople} people.`;
  if (team.some((other) => personKey(other) === personKey(name)))
    return `${quoted(name)} is there twice. Give each person a name of their own.`;
  if (personKey(name) === '') return 'A person needs a name.';
  if (name.length > longestName)
    return `${quoted(name)} is too long for a name, which has at most ${longestName} characters.`;
  if (nameSeparator.test(name)) return 'A name cannot have a comma or a semicolon in it.';
  return undefined;
}

export function readPeople(text: string): string[] {
  return text
    .split(nameSeparator)
    .map((name) => name.trim().normalize())
    .filter((name) => personKey(name) !== '');
}

/** A member's name as a split can hold it. */
export function asPerson(name: string): string {
  return readPeople(name).join(' ').slice(0, longestName).toWellFormed().trim() || 'Unnamed';
}

export function objectionToPeople(people: readonly string[]): string | undefined {
  if (people.length === 0) return 'Name at least one person.';
  return people
    .slice(0, mostPeople + 1)
    .map((name, at) => objectionToNewcomer(people.slice(0, at), name))
    .find(Boolean);
}

/** A case on its way to its people, who go by their places in the team. */
export interface Lot {
  readonly id: CaseId;
  readonly kept: readonly number[];
  /** How many people it is to have. */
  size: number;
}

/** The places in the team of those that are in it. */
export function placesIn(people: readonly string[]): (names?: readonly string[]) => number[] {
  const keys = people.map(personKey);
  const placeOf = (name: string): number => keys.indexOf(personKey(name));
  return (names = []) => [...new Set(names.map(placeOf))].filter((place) => place >= 0);
}

export function* dealOut(
  lots: readonly Lot[],
  people: readonly string[],
  dealer: Dealer,
): Generator<undefined, SplitPlan> {
  const shares = people.map((name) => ({ name, cases: 0, shared: 0, kept: 0 }));
  const assigned = new Map<CaseId, readonly string[]>();
  let [places, overlapping] = [0, 0];
  for (const { kept, size } of lots) {
    dealer.note(kept);
    places += Math.max(0, Math.min(size, people.length) - kept.length);
    yield;
  }
  dealer.expect(places);
  const inOrder = [lots.filter(({ size }) => size > 1), lots.filter(({ size }) => size <= 1)];
  for (const { id, kept, size } of inOrder.flat()) {
    const given = dealer.fill(kept, size).sort((a, b) => a - b);
    const names = given.map((place) => {
      const share = shares[place] as Share;
      share.cases++;
      if (given.length > 1) share.shared++;
      if (kept.includes(place)) share.kept++;
      return share.name;
    });
    assigned.set(id, names);
    if (given.length > 1) overlapping++;
    yield;
  }
  return { shares, assigned, overlapping };
}

function whoKeeps({ assignedTo = [] }: Case, work: WorkOnCase): string[] {
  return [...work]
    .filter(([key, { isDone }]) => isDone || assignedTo.some((name) => personKey(name) === key))
    .map(([, { name }]) => name);
}

/** The same cases, people and seed give the same plan. It yields so that it can be paused. */
export function* planSplit(
  draft: Draft,
  split: Split,
  me: Labeller,
): Generator<undefined, SplitPlan> {
  const { people, seed } = split;
  const objection = objectionToPeople(people);
  if (objection) throw new Problem(objection);
  const stored = draft.of();
  const [chosen, placesOf] = [new Set(split.ids), placesIn(people)];
  const dealer = new Dealer(people.length, seed);
  const lots: (Lot & { readonly rank: number })[] = [];
  for (const testCase of stored.cases) {
    if (!chosen.has(testCase.id)) {
      if (split.countsOthers) dealer.note(placesOf(testCase.assignedTo));
    } else if (hasData(testCase) || testCase.assignedTo) {
      const keepers = split.keepsWork ? whoKeeps(testCase, workOn(stored, testCase, me)) : [];
      const rank = fingerprint(seed, String(lots.length), seed);
      lots.push({ id: testCase.id, kept: placesOf(keepers), size: 1, rank });
    }
    yield;
  }
  // What several people have done already is overlap, and counts towards it.
  const overlapOf = ({ kept }: Lot): number => (kept.length > 1 ? kept.length : 0);
  lots.sort((a, b) => overlapOf(b) - overlapOf(a) || a.rank - b.rank);
  for (const lot of lots.slice(0, drawSize(lots.length, split.overlap)))
    lot.size = split.overlapSize;
  return yield* dealOut(lots, people, dealer);
}

export function assignPeople(testCase: Case, people: readonly string[] | undefined): Assignment[] {
  const isSame = people?.join('\0') === testCase.assignedTo?.join('\0');
  return isSame ? [] : assignCaseField(testCase, 'assignedTo', people);
}

export function* applyPlan(
  draft: Draft,
  { assigned }: Dealt,
  label = 'split the cases',
): Steps<Edit> {
  const assignments = yield* gather(draft.of().cases, (testCase) => {
    const people = assigned.get(testCase.id);
    return people ? assignPeople(testCase, people) : [];
  });
  return { label, assignments };
}

/** Everyone's answers stay. */
export function* endSplit(draft: Draft): Steps<Edit> {
  const assignments = yield* gather(draft.of().cases, (testCase) =>
    assignPeople(testCase, undefined),
  );
  return { label: 'end the split', assignments };
}
