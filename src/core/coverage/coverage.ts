import { likelyExpectedColumns } from '#core/expected/expectations';
import { byCount, type ValueCount } from '#core/model/categories';
import type { Case } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { questionsOf, type Question } from '#core/model/labels/questions';
import { answerStates } from '#core/view/answer-states';
import { matcherFor, verdictState, type Filter, type ViewContext } from '#core/view/filters';
import { isMissing, isQuestion, listedValues, valuesOf, type Countable } from './dimensions';

export interface ValueResults extends ValueCount {
  /** Cases by their result over all criteria. */
  readonly pass: number;
  readonly fail: number;
  readonly error: number;
}

export interface Dimension {
  readonly column: Countable;
  /** The most frequent first, or a question's options in their order. */
  readonly values: readonly ValueResults[];
}

/** Two dimensions against each other. Cases with either value missing are left out. */
export interface Crossing {
  readonly rows: Dimension;
  readonly columns: Dimension;
  /** By row value, then column value. */
  readonly counts: ReadonlyMap<string, ReadonlyMap<string, number>>;
  readonly gaps: number;
  /** A combination with fewer cases is thin: it has one, or under a fifth of an even share. */
  readonly enough: number;
}

/** Cases that lack something, and the filters that show exactly those. */
interface Lack {
  readonly label: string;
  readonly filters: readonly Filter[];
  readonly count: number;
}

interface Coverage {
  readonly dimensions: readonly Dimension[];
  readonly crossing?: Crossing;
  readonly lacks: readonly Lack[];
}

type Counting<Counts> = { -readonly [Field in keyof Counts]: Counts[Field] };

const casesInStep = 500;

const noResults = (value: string): Counting<ValueResults> => ({
  value,
  count: 0,
  pass: 0,
  fail: 0,
  error: 0,
});

function lacksToCount(draft: Draft): Omit<Lack, 'count'>[] {
  return [
    ...likelyExpectedColumns(draft).map(({ id, name }) => ({
      label: `No expected ${name === 'expected' ? 'value' : name}`,
      filters: [{ by: 'emptiness', column: id, isEmpty: true } as const],
    })),
    { label: 'Cases with no output', filters: [{ by: 'output', values: ['missing', 'failed'] }] },
    {
      label: 'Outputs not rated',
      filters: [
        { by: 'output', values: ['current', 'outdated'] },
        { by: 'rating', values: ['unrated', 'stale'] },
      ],
    },
  ];
}

function unanswered({ id, name }: Question): Omit<Lack, 'count'> {
  const values = [answerStates.unanswered, answerStates.stale];
  return { label: `No answer to ${name}`, filters: [{ by: 'answer', question: id, values }] };
}

function crossingOf(first: Dimension, second: Dimension, counts: Crossing['counts']): Crossing {
  const filled = ({ column, values }: Dimension): Dimension => ({
    column,
    values: values.filter(({ value }) => !isMissing(value)),
  });
  const [rows, columns] = [filled(first), filled(second)];
  const combinations = rows.values.length * columns.values.length;
  let gaps = combinations;
  let total = 0;
  for (const row of counts.values()) {
    gaps -= row.size;
    for (const count of row.values()) total += count;
  }
  const enough = Math.max(2, Math.ceil(total / (combinations || 1) / 5));
  return { rows, columns, counts, gaps, enough };
}

/** One pass over every case, whatever is in view. The first two dimensions are crossed. */
export function* countCoverage(
  context: ViewContext,
  columns: readonly Countable[],
): Generator<undefined, Coverage> {
  const { draft, viewer } = context;
  const tallies = columns.map((column) => ({
    column,
    results: new Map(listedValues(column).map((value) => [value, noResults(value)])),
  }));
  const lacks = [
    ...lacksToCount(draft).map((lack) => ({
      lack: { ...lack, count: 0 },
      matchers: lack.filters.map((filter) => matcherFor(filter, context)),
    })),
    ...questionsOf(draft.settings).map((question) => ({
      lack: { ...unanswered(question), count: 0 },
      matchers: [(testCase: Case) => valuesOf(testCase, question, viewer).some(isMissing)],
    })),
  ];
  const pairs = new Map<string, Map<string, number>>();

  for (const [at, testCase] of draft.cases.entries()) {
    if (at % casesInStep === 0) yield;
    const status = testCase.output ? verdictState(context, testCase.id) : 'ungraded';
    const held = tallies.map(({ column, results }) => {
      const values = valuesOf(testCase, column, viewer);
      for (const value of values) {
        let result = results.get(value);
        if (!result) results.set(value, (result = noResults(value)));
        result.count++;
        if (status !== 'ungraded' && status !== 'skip') result[status]++;
      }
      return values;
    });
    for (const { lack, matchers } of lacks) {
      if (matchers.every((matches) => matches(testCase))) lack.count++;
    }
    const [rowValues = [], columnValues = []] = held;
    for (const rowValue of rowValues) {
      for (const columnValue of columnValues) {
        if (isMissing(rowValue) || isMissing(columnValue)) continue;
        const row = pairs.get(rowValue) ?? new Map<string, number>();
        pairs.set(rowValue, row.set(columnValue, (row.get(columnValue) ?? 0) + 1));
      }
    }
  }

  const dimensions = tallies.map(({ column, results }) => {
    const values = [...results.values()];
    return { column, values: isQuestion(column) ? values : values.sort(byCount) };
  });
  const [rows, across] = dimensions;
  return {
    dimensions,
    crossing: rows && across && crossingOf(rows, across, pairs),
    lacks: lacks.map(({ lack }) => lack),
  };
}
