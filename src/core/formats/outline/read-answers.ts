import { z } from 'zod';
import { answerIn, withEachAnswer, type AnswerSet } from '#core/model/labels/answer-sets';
import { answerText, expectedAnswer, readAnswer } from '#core/model/labels/answer-text';
import { isCurrent, subjectOf } from '#core/model/labels/answers';
import type { Case, RaterId, Settings } from '#core/model/dataset';
import { parsed } from '#core/model/json-text';
import { fits, type Answer, type AnswerValue, type Question } from '#core/model/labels/questions';
import { noOutput } from '#core/model/labels/ratings';
import { ImportProblem } from '../import-options';
import { raterOf, raterText } from '../rating-columns';
import { answerSchema } from '../setup-schemas';
import { quote } from '../table';
import type { AnswerHeaders } from './outline';

export interface ReadRow {
  readonly line: number;
  /** Undefined for a column that the file lacks. */
  readonly cell: (header: string) => string | undefined;
}

export function refusal(
  { line }: ReadRow,
  header: string,
  text: string,
  expected: string,
): ImportProblem {
  return new ImportProblem(
    `Line ${line} has ${quote(text)} as its ${header}, which is not ${expected}.`,
  );
}

const recordSchema = z.record(z.string(), answerSchema);

export function parseAnswers(text: string): AnswerSet | undefined {
  const value = parsed(text);
  return recordSchema.safeParse(value).success ? (value as AnswerSet) : undefined;
}

interface AnswerReading {
  readonly question: Question;
  readonly headers: AnswerHeaders;
  readonly settings: Settings;
  /** Who gave an answer that names no rater. */
  readonly unnamed: RaterId;
}

/** The record of everyone's answers, with whatever was typed in the answer's own cell since. */
export function answersFrom(
  row: ReadRow,
  testCase: Case,
  reading: AnswerReading,
): AnswerSet | undefined {
  const { question, headers, settings, unnamed } = reading;
  const [typed, rater, record = ''] = headers.map(row.cell);
  if (!typed && !record) return undefined;
  const textOf = (value: AnswerValue): string => answerText(question, value, settings);
  const checked = (value: AnswerValue, header: string): AnswerValue => {
    if (fits(question, value)) return value;
    if (question.kind === 'text') return textOf(value);
    throw refusal(row, header, textOf(value), expectedAnswer(question, settings));
  };
  const stored = record.trim() ? parseAnswers(record) : {};
  if (!stored) throw refusal(row, headers[2], record, 'a record of answers');
  const all = withEachAnswer(stored, (each) =>
    each.value === undefined ? each : { ...each, value: checked(each.value, headers[2]) },
  );
  const asRead = Object.keys(all).length > 0 ? all : undefined;
  // An emptied cell clears what it held. A column that the file lacks says nothing.
  if (typed === undefined) return asRead;
  const value = readAnswer(question, typed, settings);
  const isShown = (each: Answer): boolean =>
    each.value !== undefined &&
    [typed, value === undefined ? typed : textOf(value)].includes(textOf(each.value));
  const known = Object.entries(all).find(([id, each]) => {
    if (rater === undefined) return isShown(each);
    if (rater) return raterText(id, each) === rater;
    return id === unnamed && value !== undefined && isCurrent(each, testCase, question);
  });
  if (known ? isShown(known[1]) : value === undefined) return asRead;

  const { id, name } = rater ? raterOf(rater) : { id: unnamed, name: undefined };
  const { value: replaced, ...before }: Partial<Answer> = (known && answerIn(all, known[0])) ?? {};
  // It keeps its time: when it was edited is not known, only that it was not before that.
  const answer: Answer = {
    ...before,
    ...(value !== undefined && { value: checked(value, headers[0]) }),
    ...(name && { raterName: name }),
    judged: subjectOf(testCase, question) ?? noOutput,
  };
  return { ...all, [known?.[0] ?? id]: answer };
}
