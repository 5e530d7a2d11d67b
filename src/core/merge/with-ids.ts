// A dataset with other ids for its columns, variants, questions and criteria.
import type {
  Case,
  Criterion,
  Settings,
  VariantFields,
  VariantSettings,
} from '#core/model/dataset';
import type { Answers, Question } from '#core/model/labels/questions';
import { caseIn, firstVariant, mainVariant, settingsIn, variantsOf } from '#core/model/variants';

export type IdMap = ReadonlyMap<string, string>;

export interface NewIds {
  readonly columns: IdMap;
  readonly variants: IdMap;
  readonly questions: IdMap;
  readonly criteria: IdMap;
}

export const idIn = (ids: IdMap, id: string): string => ids.get(id) ?? id;

/** An entry of something that is gone is dropped: its id may be another's now. */
function rekeyed<Value>(
  record: Readonly<Record<string, Value>>,
  ids: IdMap,
  change: (value: Value, key: string) => Value = (value) => value,
): Record<string, Value> {
  const result: Record<string, Value> = {};
  for (const key in record) {
    const id = ids.get(key);
    if (id !== undefined) result[id] = change(record[key] as Value, key);
  }
  return result;
}

const listIn = (ids: IdMap, list: readonly string[]): string[] => list.map((id) => idIn(ids, id));

export function sourceWithIds<Own extends VariantSettings>(own: Own, columns: IdMap): Own {
  const source = own.outputSource;
  if (source?.kind !== 'column') return own;
  return { ...own, outputSource: { ...source, column: idIn(columns, source.column) } };
}

export function questionWithIds(
  question: Question,
  { columns, variants }: Pick<NewIds, 'columns' | 'variants'>,
): Question {
  if (question.about === 'case') return { ...question, columns: listIn(columns, question.columns) };
  if (question.about === 'output') return question;
  const [a, b] = question.between;
  return { ...question, between: [idIn(variants, a), idIn(variants, b)] };
}

export function criterionWithIds(criterion: Criterion, ids: NewIds): Criterion {
  const { id, measuredBy: rule } = criterion;
  const measured = rule && {
    measuredBy: { ...rule, question: idIn(ids.questions, rule.question) },
  };
  return { ...criterion, id: idIn(ids.criteria, id), ...measured };
}

export function settingsWithIds(settings: Settings, ids: NewIds): Settings {
  const { others, questions, dimensions, inputs, expectedColumn, failureModes } = settings;
  const own = idIn(ids.variants, firstVariant);
  const projected: Settings = {
    ...sourceWithIds(settings, ids.columns),
    ...(own !== firstVariant && { variant: own }),
    ...(others && {
      others: rekeyed(others, ids.variants, (each) => sourceWithIds(each, ids.columns)),
    }),
    variants: Object.fromEntries(
      variantsOf(settings).map((each) => {
        const id = idIn(ids.variants, each.id);
        return [id, { ...each, id }];
      }),
    ),
    mainVariant: idIn(ids.variants, mainVariant(settings).id),
    ...(questions && {
      questions: rekeyed(questions, ids.questions, (each) => ({
        ...questionWithIds(each, ids),
        id: idIn(ids.questions, each.id),
      })),
    }),
    ...(dimensions && { dimensions: listIn(ids.columns, dimensions) }),
    ...(inputs && { inputs: listIn(ids.columns, inputs) }),
    ...(expectedColumn && { expectedColumn: idIn(ids.columns, expectedColumn) }),
    ...(failureModes && {
      failureModes: failureModes.map((each) =>
        each.watchedBy ? { ...each, watchedBy: idIn(ids.criteria, each.watchedBy) } : each,
      ),
    }),
  };
  return settingsIn(projected, firstVariant);
}

/** `settings` are those that the case was read with. */
export function caseWithIds(testCase: Case, settings: Settings, ids: NewIds): Case {
  const answersWithIds = (answers: Answers): Answers =>
    rekeyed(answers, ids.questions, (byRater, question) => {
      if (settings.questions?.[question]?.about !== 'pair') return byRater;
      return Object.fromEntries(
        Object.entries(byRater).map(([rater, answer]) => {
          const { value } = answer;
          return [
            rater,
            typeof value === 'string' ? { ...answer, value: idIn(ids.variants, value) } : answer,
          ];
        }),
      );
    });
  const answered = <Own extends Pick<VariantFields, 'outputAnswers'>>(own: Own): Own =>
    own.outputAnswers ? { ...own, outputAnswers: answersWithIds(own.outputAnswers) } : own;
  const fields = <Own extends VariantFields>(own: Own): Own => {
    const labelledOutputs = own.labelledOutputs?.map((each) => ({
      ...answered(each),
      cells: rekeyed(each.cells, ids.columns),
    }));
    return answered(labelledOutputs ? { ...own, labelledOutputs } : own);
  };
  const { cells, quoted, fetchDue, caseAnswers, others } = testCase;
  const projected: Case = {
    ...fields(testCase),
    cells: rekeyed(cells, ids.columns),
    ...(quoted && { quoted: quoted.flatMap((id) => ids.columns.get(id) ?? []) }),
    ...(fetchDue && { fetchDue: listIn(ids.columns, fetchDue) }),
    ...(caseAnswers && { caseAnswers: answersWithIds(caseAnswers) }),
    ...(others && { others: rekeyed(others, ids.variants, fields) }),
  };
  return caseIn(projected, firstVariant, idIn(ids.variants, firstVariant));
}
