import type { AnswerOf } from '#core/model/labels/answers';
import type { CaseId, RaterId, VariantId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { questionsOf, ratingQuestion, type Question } from '#core/model/labels/questions';
import { settledValue } from './agreement';
import { AgreementTally, answerKey, comparableAnswers, isDisputed } from './agreement-tally';
import type { RaterNames } from './names';

/** A question that people answered differently. Settling it changes nobody's answer. */
export interface Dispute {
  readonly id: CaseId;
  readonly question: Question;
  /** For a question that is not about an output, the main one. */
  readonly variant: VariantId;
  readonly isSettled: boolean;
}

/** One question, for one variant or, with none, for the whole dataset. */
export interface Topic {
  readonly question: Question;
  readonly variant?: VariantId;
  readonly tally: AgreementTally;
  readonly disputes: readonly Dispute[];
}

export interface Survey {
  /** Each question as a whole, and after it for each of several variants. */
  readonly topics: readonly Topic[];
  /** Case by case. Two people's texts nearly always differ, so those are in their topics only. */
  readonly disputes: readonly Dispute[];
  readonly names: RaterNames;
}

/** Keeping outputs copies their answers, and a copy is no further evidence. */
function isCopy(answers: readonly AnswerOf[], original: readonly AnswerOf[]): boolean {
  return (
    answers.length === original.length &&
    answers.every(({ rater, answer }, index) => {
      const other = original[index];
      const isSameMoment = answer.time === other?.answer.time;
      const isSame = answer.judged === other?.answer.judged && rater === other.rater;
      return isSame && isSameMoment && answerKey(answer.value) === answerKey(other.answer.value);
    })
  );
}

/** Measures the rating and every question. It yields after each case, so that it can be paused. */
export function* surveyAgreement(draft: Draft): Generator<undefined, Survey> {
  const disputes: Dispute[] = [];
  const names = new Map<RaterId, string | undefined>();
  const topic = (question: Question, variant?: VariantId): Topic & { disputes: Dispute[] } => ({
    question,
    variant,
    tally: new AgreementTally(question),
    disputes: [],
  });
  const asked = [ratingQuestion, ...questionsOf(draft.settings)].map((question) => {
    const drafts = question.about === 'output' ? draft.variants : [draft.main];
    const parts = drafts.length > 1 ? drafts.map(({ variant }) => topic(question, variant)) : [];
    return { question, drafts, whole: topic(question), parts };
  });

  for (const id of draft.caseIds) {
    for (const { question, drafts, whole, parts } of asked) {
      const counted: AnswerOf[][] = [];
      for (const [index, own] of drafts.entries()) {
        const testCase = own.case(id);
        const answers = testCase && comparableAnswers(testCase, question);
        if (!testCase || !answers?.length) continue;
        for (const { rater, answer } of answers)
          names.set(rater, answer.raterName ?? names.get(rater));
        parts[index]?.tally.add(answers);
        if (!counted.some((original) => isCopy(answers, original))) whole.tally.add(answers);
        counted.push(answers);
        if (!isDisputed(answers)) continue;
        const isSettled = settledValue(testCase, question) !== undefined;
        const dispute = { id, question, variant: own.variant, isSettled };
        whole.disputes.push(dispute);
        parts[index]?.disputes.push(dispute);
        if (question.kind !== 'text') disputes.push(dispute);
      }
    }
    yield;
  }
  return { topics: asked.flatMap(({ whole, parts }) => [whole, ...parts]), disputes, names };
}
