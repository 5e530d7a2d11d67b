import {
  holdsOutputs,
  type Case,
  type CaseId,
  type Column,
  type RaterId,
  type VariantFields,
} from '#core/model/dataset';
import type { Answers } from '#core/model/labels/questions';
import type { ViewContext } from './context';

function mapValues<Value>(
  record: Readonly<Record<string, Value>> | undefined,
  map: (value: Value) => Value,
): Record<string, Value> | undefined {
  return record && Object.fromEntries(Object.entries(record).map(([id, each]) => [id, map(each)]));
}

function saidBy(viewer: RaterId, byRater: Answers[string]): Answers[string] {
  return Object.fromEntries(Object.entries(byRater).filter(([rater]) => rater === viewer));
}

/** The case less what the mode hides. It is for showing, never for editing or exporting. */
export function asSeen(testCase: Case, { labelFirst, viewer }: ViewContext): Case {
  if (!labelFirst) return testCase;
  const own = (answers?: Answers): Answers | undefined =>
    mapValues(answers, (byRater) => saidBy(viewer, byRater));
  const caseAnswers = own(testCase.caseAnswers);
  if (labelFirst === 'expected') {
    const { id, order, cells, provenance, edited, holdout, mustPass, assignedTo } = testCase;
    return { id, order, cells, provenance, edited, holdout, mustPass, assignedTo, caseAnswers };
  }
  const unaided = <Fields extends VariantFields>(fields: Fields): Fields => ({
    ...fields,
    ratings: fields.ratings && saidBy(viewer, fields.ratings),
    outputAnswers: own(fields.outputAnswers),
    failureMode: undefined,
  });
  const { ratings, failureMode, outputAnswers, others } = testCase;
  if (!(ratings ?? failureMode ?? outputAnswers ?? caseAnswers ?? others)) return testCase;
  return { ...unaided(testCase), caseAnswers, others: mapValues(others, unaided) };
}

export function caseSeen(context: ViewContext, id: CaseId): Case | undefined {
  const testCase = context.draft.case(id);
  return testCase && asSeen(testCase, context);
}

export function casesSeen(context: ViewContext): readonly Case[] {
  const { cases } = context.draft;
  return context.labelFirst ? cases.map((each) => asSeen(each, context)) : cases;
}

const withoutSources = new WeakMap<readonly Column[], readonly Column[]>();

/** The same array until a column or a source changes, as selectors need. */
export function columnsSeen({ draft, labelFirst }: ViewContext): readonly Column[] {
  if (labelFirst !== 'expected') return draft.columns;
  const columns = draft.columns.filter(({ id }) => !holdsOutputs(draft.settings, id));
  const known = withoutSources.get(draft.columns) ?? draft.columns;
  const isKnown = known.length === columns.length && known.every((it, at) => it === columns[at]);
  if (isKnown) return known;
  withoutSources.set(draft.columns, columns);
  return columns;
}
