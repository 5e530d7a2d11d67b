// One line of a rater's file. It names things as the suite does, since ids differ between browsers.
import { z } from 'zod';
import { answerText } from '#core/model/labels/answer-text';
import { storedAnswers } from '#core/model/labels/answers';
import type { Case, CaseId, RaterId, Settings, VariantId } from '#core/model/dataset';
import {
  fits,
  optionsOf,
  questionsOf,
  ratingQuestion,
  type Answer,
  type Question,
} from '#core/model/labels/questions';
import { settlement } from '#core/model/labels/ratings';
import { caseIn, firstVariant, mainVariant, variantsOf } from '#core/model/variants';
import { defaultOutputName } from '#core/suite/outputs';

export const lineSchema = z.object({
  case: z.string(),
  variant: z.string().optional(),
  /** Unset for good or bad. */
  question: z.string().optional(),
  answer: z.union([z.string(), z.number(), z.array(z.string())]).optional(),
  feedback: z.string().optional(),
  settles: z.literal(true).optional(),
  rater: z.string().min(1),
  name: z.string().optional(),
  time: z.iso.datetime({ offset: true }).optional(),
  judged: z.number(),
});

export type AnswerLine = z.infer<typeof lineSchema>;

/** Where a case keeps one answer. */
interface Slot {
  readonly variant: VariantId;
  readonly question: Question;
  readonly rater: RaterId;
}

export interface SlotAnswer extends Slot {
  readonly answer: Answer;
}

export function slotKey({ variant, question, rater }: Slot): string {
  return JSON.stringify([variant, question.id, rater]);
}

export function answersIn(testCase: Case | undefined, settings: Settings): SlotAnswer[] {
  if (!testCase) return [];
  return [ratingQuestion, ...questionsOf(settings)].flatMap((question) => {
    const variants = variantsOf(settings).map(({ id }) => id);
    return (question.about === 'output' ? variants : [firstVariant]).flatMap((variant) =>
      Object.entries(storedAnswers(caseIn(testCase, variant), question)).map(([rater, answer]) => ({
        variant,
        question,
        rater,
        answer,
      })),
    );
  });
}

export function lineFor(fileId: CaseId, given: SlotAnswer, settings: Settings): AnswerLine {
  const { question, rater, answer } = given;
  const { value, time } = answer;
  const variant = variantsOf(settings).find(({ id }) => id === given.variant)?.name;
  const isOfPair = question.about === 'pair' && value !== undefined;
  return {
    case: fileId,
    variant: question.about === 'output' && variant !== defaultOutputName ? variant : undefined,
    question: question.id === ratingQuestion.id ? undefined : question.name,
    answer: isOfPair ? answerText(question, value, settings) : (value as AnswerLine['answer']),
    feedback: answer.feedback,
    settles: rater === settlement || undefined,
    rater: answer.settledBy ?? rater,
    name: answer.raterName,
    time: time === undefined ? undefined : new Date(time).toISOString(),
    judged: answer.judged,
  };
}

/** Nothing if the suite has no such variant or question, or the question takes no such answer. */
export function answerFrom(line: AnswerLine, settings: Settings): SlotAnswer | undefined {
  const question =
    line.question === undefined
      ? ratingQuestion
      : questionsOf(settings).find(({ name }) => name === line.question);
  if (!question) return undefined;
  const named = variantsOf(settings).find(
    ({ name }) => name === (line.variant ?? defaultOutputName),
  );
  // A colleague may have rated the only output while it was being given a name here.
  const rated = named ?? (line.variant === undefined ? mainVariant(settings) : undefined);
  const variant = question.about === 'output' ? rated?.id : firstVariant;
  const value =
    question.about === 'pair' && line.answer !== undefined
      ? (optionsOf(question).find((id) => answerText(question, id, settings) === line.answer) ?? '')
      : line.answer;
  if (variant === undefined || (value !== undefined && !fits(question, value))) return undefined;
  const answer: Answer = {
    ...(value !== undefined && { value }),
    ...(line.feedback && { feedback: line.feedback }),
    judged: line.judged,
    ...(line.time && { time: Date.parse(line.time) }),
    ...(line.name && { raterName: line.name }),
    ...(line.settles && line.rater !== settlement && { settledBy: line.rater }),
  };
  return { variant, question, rater: line.settles ? settlement : line.rater, answer };
}
