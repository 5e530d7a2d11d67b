import type { ColumnId, Ordered, RaterId, VariantId } from '../ids';
import { byOrder } from '../lists/order';

export type QuestionId = string;

interface Asked extends Ordered {
  readonly name: string;
  /** What raters read under its name. */
  readonly guidance?: string;
  readonly width?: number;
  /** From the grid alone: it is still asked in the inspector and in review mode. */
  readonly hidden?: true;
}

type Subject =
  /** Asked again for each variant. */
  | { readonly about: 'output' }
  /** An answer is stale once one of these cells has changed. */
  | { readonly about: 'case'; readonly columns: readonly ColumnId[] };

type Form =
  | {
      readonly kind: 'scale';
      /** Whole numbers, ends included. */
      readonly min: number;
      readonly max: number;
      /** What the ends mean. */
      readonly low?: string;
      readonly high?: string;
    }
  | { readonly kind: 'choice' | 'tags'; readonly options: readonly string[] }
  | { readonly kind: 'text' };

/** Its answer is one of the two ids, or `tie`. */
export interface Preference extends Asked {
  readonly about: 'pair';
  readonly kind: 'preference';
  readonly between: readonly [VariantId, VariantId];
}

export const tie = 'tie';

export type Question = (Asked & Subject & Form) | Preference;

/** A scale's number, a choice's option, a text, or tags. No tags at all is an answer too. */
export type AnswerValue = number | string | readonly string[];

/** With neither a value nor feedback, it has been cleared. */
export interface Answer {
  readonly value?: AnswerValue;
  readonly feedback?: string;
  /** What `subjectOf` gave when it was answered, or the output's `exactFingerprint`. */
  readonly judged: number;
  /** The rater's name at the time, where the profile had one. */
  readonly raterName?: string;
  /** When it last changed, in milliseconds since 1970. Unset, that is not known. */
  readonly time?: number;
  /** On a settlement, who made it. */
  readonly settledBy?: RaterId;
}

export type Answers = Readonly<Record<QuestionId, Readonly<Record<RaterId, Answer>>>>;

/** Its answers are a case's `ratings`. */
export const ratingQuestion: Question = {
  id: 'output_rating',
  order: 'a0',
  name: 'Rating',
  about: 'output',
  kind: 'choice',
  options: ['good', 'bad'],
};

interface Asking {
  readonly questions?: Readonly<Record<QuestionId, Question>>;
}

const none: readonly Question[] = [];
const lists = new WeakMap<object, readonly Question[]>();

/** Without the built-in one. The same array until a question changes. */
export function questionsOf({ questions }: Asking): readonly Question[] {
  if (!questions) return none;
  const list = lists.get(questions) ?? Object.values(questions).sort(byOrder);
  lists.set(questions, list);
  return list;
}

/** The built-in one too. */
export function questionWith(settings: Asking, id: QuestionId): Question | undefined {
  return id === ratingQuestion.id
    ? ratingQuestion
    : questionsOf(settings).find((each) => each.id === id);
}

/** What a rater can pick, in order. A text has nothing to pick from. */
export function optionsOf(question: Question): readonly (number | string)[] {
  switch (question.kind) {
    case 'scale':
      return Array.from({ length: question.max - question.min + 1 }, (_, at) => question.min + at);
    case 'preference':
      return [question.between[0], tie, question.between[1]];
    case 'text':
      return [];
    default:
      return question.options;
  }
}

export function fits(question: Question, value: AnswerValue): boolean {
  const options: readonly unknown[] = optionsOf(question);
  if (question.kind === 'text') return typeof value === 'string';
  if (question.kind !== 'tags') return options.includes(value);
  return typeof value === 'object' && value.every((tag) => options.includes(tag));
}
