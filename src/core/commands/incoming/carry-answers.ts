import { answerText, folded, readAnswer } from '#core/model/labels/answer-text';
import { isCurrent, storedAnswers, subjectOf } from '#core/model/labels/answers';
import { assignCaseField, type Assignment } from '#core/model/change';
import type { Draft } from '#core/model/draft';
import { withValue } from '#core/model/entries';
import { fits, type Answer, type AnswerValue, type Question } from '#core/model/labels/questions';
import { gather, type Steps } from '#core/model/lists/steps';
import { storeAnswer } from '../answers';

/** The new text of options, by their old text. */
export type Renamed = ReadonlyMap<string, string>;

/** An answer that an edited question cannot take. */
export interface Misfit {
  /** Counted from 1. */
  readonly row: number;
  readonly text: string;
}

export interface Carried {
  /** They clear the misfits too. */
  readonly assignments: readonly Assignment[];
  readonly misfits: readonly Misfit[];
}

function isSameSubject(before: Question, after: Question): boolean {
  if (before.about !== 'pair' || after.about !== 'pair') return before.about === after.about;
  return before.between.every((variant) => after.between.includes(variant));
}

/** What becomes of every rater's answers, in every variant, when a question is edited. */
export function* carryAnswers(
  draft: Draft,
  before: Question,
  after: Question,
  renamed: Renamed = new Map(),
): Steps<Carried> {
  const { settings } = draft;
  const staysPut = isSameSubject(before, after);
  const reused = new Set([...renamed.values()].map(folded));
  // An option that was removed must not pass its answers to another that has taken its text.
  const rename = (option: string): string | undefined =>
    renamed.get(option) ?? (reused.has(folded(option)) ? undefined : option);

  function carried(value: AnswerValue): AnswerValue | undefined {
    if (before.kind === after.kind && (after.kind === 'text' || after.kind === 'preference'))
      return value;
    const parts = (typeof value === 'object' ? value : [String(value)]).map(rename);
    if (parts.includes(undefined)) return undefined;
    const read = readAnswer(after, answerText(before, parts as string[], settings), settings);
    return read !== undefined && fits(after, read) ? read : undefined;
  }

  /** Removing one tag must not take an answer's other tags with it. */
  function divided(given: AnswerValue): { value?: AnswerValue; lost?: AnswerValue } {
    if (!staysPut) return { lost: given };
    const value = carried(given);
    if (value !== undefined) return { value };
    if (typeof given !== 'object' || after.kind !== 'tags') return { lost: given };
    const lost = given.filter((tag) => carried([tag]) === undefined);
    const kept = given.filter((tag) => !lost.includes(tag));
    return { value: kept.length > 0 ? carried(kept) : undefined, lost };
  }

  const misfits: Misfit[] = [];
  const carry = ({ cases }: Draft): Steps<Assignment[]> =>
    gather(cases, (testCase, index) =>
      Object.entries(storedAnswers(testCase, before)).flatMap(([rater, answer]) => {
        const { value: given, ...rest } = answer;
        const { value, lost } = given === undefined ? {} : divided(given);
        if (lost !== undefined)
          misfits.push({ row: index + 1, text: answerText(before, lost, settings) });
        else if (!staysPut && rest.feedback) misfits.push({ row: index + 1, text: rest.feedback });
        if (!staysPut) return storeAnswer(testCase, before, rater, undefined);
        // Reading other columns from now on does not make an answer stale.
        const follows = after.about !== 'output' && isCurrent(answer, testCase, before);
        const judged = (follows ? subjectOf(testCase, after) : undefined) ?? answer.judged;
        if (judged === answer.judged && JSON.stringify(value) === JSON.stringify(given)) return [];
        const next: Answer = { ...rest, ...(value !== undefined && { value }), judged };
        return storeAnswer(testCase, before, rater, next);
      }),
    );
  const carryKept = ({ cases }: Draft): Steps<Assignment[]> =>
    gather(cases, (testCase, index) => {
      const all = testCase.labelledOutputs;
      const next = all?.map((kept) =>
        Object.entries(kept.outputAnswers?.[before.id] ?? {}).reduce((each, [rater, answer]) => {
          if (answer.value === undefined) return each;
          const { value, lost } = divided(answer.value);
          // Unless the case still has this answer too, and it has been counted there.
          if (
            lost !== undefined &&
            storedAnswers(testCase, before)[rater]?.judged !== answer.judged
          )
            misfits.push({ row: index + 1, text: answerText(before, lost, settings) });
          return withValue(each, ['outputAnswers', before.id, rater, 'value'], value);
        }, kept),
      );
      const isSame = JSON.stringify(all) === JSON.stringify(next);
      return isSame ? [] : assignCaseField(testCase, 'labelledOutputs', next);
    });
  const rules = draft.criteria.flatMap(({ id, measuredBy: rule }): Assignment[] => {
    const list = rule?.noneOf ? 'noneOf' : 'anyOf';
    if (rule?.question !== before.id || !rule[list]?.some((each) => rename(each) !== each))
      return [];
    const next = { ...rule, [list]: rule[list].flatMap((each) => rename(each) ?? []) };
    return [{ to: 'criterionField', id, field: 'measuredBy', before: rule, after: next }];
  });
  const assignments =
    before.about === 'output'
      ? (yield* draft.assignInEachInSteps(carry)).concat(
          yield* draft.assignInEachInSteps(carryKept),
          rules,
        )
      : yield* carry(draft);
  return { assignments, misfits };
}
