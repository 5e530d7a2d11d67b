// Who rated in a sheet or a file, and giving them names. Apart from names.ts, which is in the first load.
import { comparable, unknownRater, type Incoming } from '#core/commands/incoming/incoming';
import {
  answerSetsOf,
  saysNothing,
  withAnswerSets,
  type AnswerSet,
} from '#core/model/labels/answer-sets';
import type { Case, RaterId } from '#core/model/dataset';
import type { Answer } from '#core/model/labels/questions';
import { settlement, type Rater } from '#core/model/labels/ratings';
import { atOnce, gather, stepThrough, type Steps } from '#core/model/lists/steps';
import { isAnonymous, type RaterNames } from './names';

/** Everyone who rated or answered, with a name if any of their answers has one. */
export function* findingRaters(cases: readonly Case[]): Steps<RaterNames> {
  const names = new Map<RaterId, string | undefined>();
  yield* stepThrough(cases, (testCase) => {
    for (const { answers } of answerSetsOf(testCase)) {
      for (const rater of Object.keys(answers).sort()) {
        const answer = answers[rater] as Answer;
        if (!saysNothing(answer)) names.set(rater, answer.raterName ?? names.get(rater));
      }
    }
  });
  names.delete(settlement);
  return names;
}

export function ratersOf(cases: readonly Case[]): RaterNames {
  return atOnce(findingRaters(cases));
}

/** The raters whom neither the file nor the sheet names. */
export function* ratersToName(incoming: Incoming, known: RaterNames, me: Rater): Steps<RaterId[]> {
  return [...(yield* findingRaters(incoming.cases))]
    .filter(([id, name]) => isAnonymous(id) && id !== me.id && !name && !known.get(id))
    .map(([id]) => id);
}

/** The id of whoever has this name already. For a new name, it is the name. */
export function raterNamed(
  typed: string,
  people: readonly (readonly [RaterId, string | undefined])[],
): RaterId {
  const plain = (name: string): string => comparable(name).toLowerCase();
  return people.find(([id, name]) => plain(name ?? id) === plain(typed))?.[0] ?? typed.trim();
}

/** Names the file's raters. Ratings with no rater go to whoever has that name already, if anyone. */
export function* withRatersNamed(
  incoming: Incoming,
  answers: RaterNames,
  known: RaterNames,
  me: Rater,
): Steps<Incoming> {
  const people = [[me.id, me.name] as const, ...known, ...(yield* findingRaters(incoming.cases))];
  const owner = raterNamed(answers.get(unknownRater) ?? '', people);
  const named = (set: AnswerSet): AnswerSet =>
    Object.fromEntries(
      Object.entries(set).map(([given, answer]) => {
        const id = given === unknownRater ? owner : given;
        const raterName = answer.raterName ?? known.get(id) ?? answers.get(id)?.trim();
        return [id, raterName ? { ...answer, raterName } : answer];
      }),
    );
  return {
    ...incoming,
    cases: yield* gather(incoming.cases, (each) => [withAnswerSets(each, named)]),
  };
}
