import { cellOf, type Case, type RaterId } from '../dataset';
import { ownIn } from '../entries';
import { extendFingerprint, fingerprint } from '../fingerprint';
import { ratingQuestion, type Answer, type AnswerValue, type Question } from './questions';
import { isFingerprintOf, settlement } from './ratings';
import { outputIn } from '../variants';

export interface AnswerOf {
  readonly rater: RaterId;
  readonly answer: Answer & { readonly value: AnswerValue };
}

export function answerField({ about }: Question): 'outputAnswers' | 'caseAnswers' {
  return about === 'output' ? 'outputAnswers' : 'caseAnswers';
}

/** By rater, with the cleared, the stale and the settlement. */
export function storedAnswers(
  testCase: Case,
  question: Question,
): Readonly<Record<RaterId, Answer>> {
  const isRating = question.id === ratingQuestion.id;
  return (isRating ? testCase.ratings : testCase[answerField(question)]?.[question.id]) ?? {};
}

/** The fingerprint of what the question asks about. Unset while there is no output to judge. */
export function subjectOf(testCase: Case, question: Question): number | undefined {
  if (question.about === 'case')
    return fingerprint(...question.columns.map((column) => cellOf(testCase, column)));
  if (question.about === 'output') return testCase.output && fingerprint(testCase.output.text);
  const [a, b] = question.between.map((variant) => outputIn(testCase, variant));
  return a && b && extendFingerprint(fingerprint(a.text), b.text);
}

export function isCurrent({ judged }: Answer, testCase: Case, question: Question): boolean {
  if (question.about !== 'output') return judged === subjectOf(testCase, question);
  return !!testCase.output && isFingerprintOf(judged, testCase.output);
}

/** The settlement among them, in an order that is the same in every copy. */
export function answersGiven(testCase: Case, question: Question): AnswerOf[] {
  return Object.entries(storedAnswers(testCase, question))
    .filter(([, { value }]) => value !== undefined)
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([rater, answer]) => ({ rater, answer }) as AnswerOf);
}

/** What people say of the case as it stands. A settlement is nobody's answer. */
export function currentAnswers(testCase: Case, question: Question): AnswerOf[] {
  return answersGiven(testCase, question).filter(
    ({ rater, answer }) => rater !== settlement && isCurrent(answer, testCase, question),
  );
}

export function currentAnswerBy(
  testCase: Case,
  question: Question,
  rater: RaterId,
): Answer | undefined {
  const answer = ownIn(storedAnswers(testCase, question), rater);
  return answer && isCurrent(answer, testCase, question) ? answer : undefined;
}

/** The one that stands for a case: its settlement, else the viewer's, else another's. Stale ones come last. */
export function shownAnswer(
  testCase: Case,
  question: Question,
  viewer: RaterId,
): (AnswerOf & { readonly isStale: boolean }) | undefined {
  const rank = ({ rater }: AnswerOf): number => [viewer, settlement].indexOf(rater);
  return answersGiven(testCase, question)
    .map((each) => ({ ...each, isStale: !isCurrent(each.answer, testCase, question) }))
    .sort((a, b) => Number(a.isStale) - Number(b.isStale) || rank(b) - rank(a))[0];
}
