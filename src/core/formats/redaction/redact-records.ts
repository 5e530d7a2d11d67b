// The records of ratings and answers in one of our own exports. Each names what it judged by a hash.
import type { AnswerSet } from '#core/model/labels/answer-sets';
import { extendFingerprint, fingerprint } from '#core/model/fingerprint';
import { variableName } from '#core/model/names';
import type { Answer } from '#core/model/labels/questions';
import { noOutput } from '#core/model/labels/ratings';
import type { LongTable, Row } from '../table';
import { prefixOf, type Outline } from '../outline/outline';

type Values = Row['values'];

export function holdsRecords(header: string): boolean {
  return (
    variableName(header) === 'output_ratings' ||
    /^variant\..+\.output_ratings$|^(?:variant\..+\.)?question\..+\.answers$/s.test(header)
  );
}

/** The hash of each thing in a row that can be judged: a cell, a question's cells, or two outputs. */
export function subjectReader(
  { fields }: LongTable,
  outline: Outline | undefined,
): (values: Values) => number[] {
  const indexOf = (name: string): number =>
    fields.findIndex(({ header }) => header.toLowerCase() === name.toLowerCase());
  const outputOf = (id: string): number =>
    id === outline?.main
      ? fields.findIndex(({ role }) => role === 'outputs')
      : indexOf(`${prefixOf(outline?.variants.find((each) => each.id === id)?.name ?? '')}output`);
  const questions = outline?.questions ?? [];
  const groups = questions.flatMap((each) =>
    each.about === 'case' ? [each.columns.map(indexOf)] : [],
  );
  const pairs = questions.flatMap((each) =>
    each.about === 'pair' ? [each.between.map(outputOf)] : [],
  );
  return (values) => {
    const textAt = (index = -1): string => values[index] ?? '';
    return [
      ...fields.map((_, index) => fingerprint(textAt(index))),
      ...groups.map((indexes) => fingerprint(...indexes.map(textAt))),
      ...pairs.map(([a, b]) => extendFingerprint(fingerprint(textAt(a)), textAt(b))),
    ];
  };
}

/** For one row: the hash that takes the place of each, given its subjects before and after. */
export function rehasher(
  before: readonly number[],
  after: readonly number[],
): (judged: number) => number {
  const hashes = new Map([
    [noOutput, noOutput],
    ...before.map((from, at) => [from, after[at] as number] as const),
  ]);
  const isChanged = before.some((from, at) => from !== after[at]);
  return (judged) => {
    // The hash of an earlier output would confirm a guess at what was replaced in it.
    if (isChanged && !hashes.has(judged)) hashes.set(judged, hashes.size);
    return hashes.get(judged) ?? judged;
  };
}

export function redactedRecord(
  answers: AnswerSet,
  rehash: (judged: number) => number,
  replace: (text: string) => string,
): string {
  const replaced = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(replaced);
    return typeof value === 'string' ? replace(value) : value;
  };
  const redacted = ({ judged, ...answer }: Answer): object => ({
    ...Object.fromEntries(Object.entries(answer).map(([key, value]) => [key, replaced(value)])),
    judged: rehash(judged),
  });
  return JSON.stringify(
    Object.fromEntries(
      Object.entries(answers).map(([rater, answer]) => [replace(rater), redacted(answer)]),
    ),
  );
}
