import type { Case, RaterId } from '../dataset';
import { ownIn } from '../entries';
import type { Answer } from './questions';
import type { Rater } from './ratings';

/** All that was said on one question of one case or output, by rater. Ratings are one too. */
export type AnswerSet = Readonly<Record<RaterId, Answer>>;

/** `path` leads from the case to the set. */
type Change = (answers: AnswerSet, path: readonly string[]) => AnswerSet;
type Step = (value: never, path: readonly string[]) => unknown;

/** The same object, unless the step changes one of its values. */
function mapped<Item extends object>(item: Item, path: readonly string[], step: Step): Item {
  const before = Object.entries(item);
  const after = before.map(([key, value]) => [key, step(value as never, [...path, key])] as const);
  if (after.every(([, value], index) => value === before[index]?.[1])) return item;
  return (
    Array.isArray(item) ? after.map(([, value]) => value) : Object.fromEntries(after)
  ) as Item;
}

const holders = ['outputAnswers', 'caseAnswers', 'others', 'labelledOutputs'] as const;

function changedIn(part: Partial<Case>, path: readonly string[], change: Change): Partial<Case> {
  let result = part;
  const ratings = part.ratings && (change(part.ratings, [...path, 'ratings']) as Case['ratings']);
  if (ratings !== part.ratings) result = { ...result, ratings };
  for (const field of holders) {
    const before = part[field];
    if (!before) continue;
    const step: Step = field.endsWith('Answers') ? change : (it, at) => changedIn(it, at, change);
    const after = mapped(before, [...path, field], step);
    if (after !== before) result = { ...result, [field]: after };
  }
  return result;
}

/** Changes the ratings and answers of every variant and question. The same case, if none changes. */
export function withAnswerSets(testCase: Case, change: Change): Case {
  return changedIn(testCase, [], change) as Case;
}

export function answerSetsOf(testCase: Case): { answers: AnswerSet; path: readonly string[] }[] {
  const sets: ReturnType<typeof answerSetsOf> = [];
  withAnswerSets(testCase, (answers, path) => {
    sets.push({ answers, path });
    return answers;
  });
  return sets;
}

/** Cleared or not. */
export function answerIn(answers: AnswerSet | undefined, rater: RaterId): Answer | undefined {
  return ownIn(answers, rater);
}

/** As `isCleared`, for answers too: 0 is a point on a scale. */
export function saysNothing({ value, feedback }: Answer): boolean {
  return value === undefined && !feedback;
}

export const valueKey = ({ value }: Answer): string | undefined =>
  JSON.stringify(typeof value === 'object' ? value.toSorted() : value);

export function isSameAnswer(a: Answer, b: Answer): boolean {
  if (saysNothing(a) && saysNothing(b)) return true;
  return (
    a.judged === b.judged &&
    valueKey(a) === valueKey(b) &&
    (a.feedback ?? '') === (b.feedback ?? '')
  );
}

export function withEachAnswer(
  answers: AnswerSet,
  change: (answer: Answer, rater: RaterId) => Answer,
): AnswerSet {
  return mapped(answers, [], (answer, [rater = '']) => change(answer, rater));
}

/** The case with this person's present name on what they answered and settled. */
export function signed(testCase: Case, { id, name }: Rater): Case {
  if (!name) return testCase;
  const sign = (answer: Answer, rater: RaterId): Answer => {
    // An undated rating may be from someone else with this id, and its name is all that says so.
    const takesName = answer.time !== undefined || !answer.raterName;
    const isTheirs = (answer.settledBy ?? rater) === id;
    const changes = isTheirs && takesName && answer.raterName !== name;
    return changes ? { ...answer, raterName: name } : answer;
  };
  return withAnswerSets(testCase, (answers) => withEachAnswer(answers, sign));
}
