import type { Edit } from '#core/model/change';
import type { Case, CaseId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { isAssignedTo, personKey } from '#core/model/labels/people';
import { Problem } from '#core/model/problem';
import { gather, type Steps } from '#core/model/lists/steps';
import { Dealer } from './deal';
import {
  assignPeople,
  dealOut,
  objectionToNewcomer,
  placesIn,
  type Dealt,
  type Lot,
} from './split';
import { workOn, type Labeller } from './work';

/** Their cases take the name. Answers are their raters' to sign, so those stay as they are. */
export function* renamePerson(
  draft: Draft,
  team: readonly string[],
  person: string,
  name: string,
): Steps<Edit> {
  const objection = objectionToNewcomer(
    team.filter((other) => other !== person),
    name,
  );
  if (objection) throw new Problem(objection);
  const key = personKey(person);
  const assignments = yield* gather(draft.of().cases, (testCase) =>
    assignPeople(
      testCase,
      testCase.assignedTo?.map((other) => (personKey(other) === key ? name : other)),
    ),
  );
  return { label: `rename ${person}`, assignments };
}

/**
 * The newcomer takes cases that are not begun from whoever has most, and nothing else moves. They
 * come from the end of the sheet: people start at the top, and may not have sent their work yet.
 */
export function* planAddition(
  draft: Draft,
  team: readonly string[],
  person: string,
  me: Labeller,
): Generator<undefined, Dealt> {
  const objection = objectionToNewcomer(team, person);
  if (objection) throw new Problem(objection);
  const stored = draft.of();
  const placesOf = placesIn(team);
  const givers = team.map((name) => ({ key: personKey(name), load: 0, spare: [] as Case[] }));
  for (const testCase of stored.cases) {
    const work = workOn(stored, testCase, me);
    for (const giver of placesOf(testCase.assignedTo).flatMap((place) => givers[place] ?? [])) {
      giver.load++;
      if (!work.has(giver.key)) giver.spare.push(testCase);
    }
    yield;
  }
  const assigned = new Map<CaseId, readonly string[]>();
  for (;;) {
    const able = givers.filter(({ load, spare }) => spare.length > 0 && load > assigned.size + 1);
    if (able.length === 0) return { assigned };
    const giver = able.reduce((most, each) => (each.load > most.load ? each : most));
    const { id, assignedTo = [] } = giver.spare.pop() as Case;
    if (assigned.has(id)) continue;
    assigned.set(id, [...assignedTo.filter((name) => personKey(name) !== giver.key), person]);
    giver.load--;
    yield;
  }
}

/**
 * The others share what the person has not done, and lose none of their own. A case that this
 * person alone has done is left with nobody, which marks it as not to be dealt out again.
 */
export function* planRemoval(
  draft: Draft,
  person: string,
  others: readonly string[],
  me: Labeller,
): Generator<undefined, Dealt> {
  const stored = draft.of();
  const placesOf = placesIn(others);
  const dealer = new Dealer(others.length, person);
  const lots: Lot[] = [];
  for (const testCase of stored.cases) {
    const kept = placesOf(testCase.assignedTo);
    if (isAssignedTo(testCase, person)) {
      const isDone = workOn(stored, testCase, me).get(personKey(person))?.isDone;
      lots.push({ id: testCase.id, kept, size: kept.length + (isDone ? 0 : 1) });
    } else dealer.note(kept);
    yield;
  }
  return yield* dealOut(lots, others, dealer);
}
