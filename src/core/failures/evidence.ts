import { clipped } from '#core/grading/grader';
import { leadingUpTo } from '#core/model/conversation/as-text';
import { cellOf, holdsOutputs, type Case, type CaseId } from '#core/model/dataset';
import { isStale } from '#core/model/labels/ratings';
import type { ViewContext } from '#core/view/filters';

/** What is known of one failure, cut to a size that many fit in a request. */
export interface Evidence {
  readonly id: CaseId;
  readonly feedback: string;
  readonly input: string;
  readonly output: string;
  readonly failedChecks: string;
}

const most = {
  feedback: 1000,
  cell: 400,
  conversation: 1000,
  input: 1200,
  output: 1200,
  check: 200,
  cases: 25,
  characters: 24_000,
};

function ending(text: string, length: number): string {
  return text.length <= length ? text : `…${text.slice(-length).replace(/^[\uDC00-\uDFFF]/, '')}`;
}

export function evidenceOf({ draft, verdicts }: ViewContext, testCase: Case): Evidence {
  const ratings = Object.values(testCase.ratings ?? {}).filter(
    (rating) => !isStale(rating, testCase),
  );
  const cells: string[] = [];
  for (const { id, name } of draft.columns) {
    const cell = cellOf(testCase, id);
    if (holdsOutputs(draft.settings, id) || !cell) continue;
    const text = leadingUpTo(cell, testCase.output);
    if (text === cell) cells.push(`${name}: ${clipped(cell, most.cell)}`);
    // A conversation comes first, and its end matters most.
    else cells.unshift(`${name}: ${ending(text, most.conversation)}`);
  }
  const checks = draft.criteria.flatMap(({ id, config }) => {
    const verdict = verdicts.get(id, testCase.id);
    return verdict?.status === 'fail'
      ? [`${config.name}: ${clipped(verdict.reason, most.check)}`]
      : [];
  });
  return {
    id: testCase.id,
    feedback: clipped(ratings.flatMap(({ feedback }) => feedback ?? []).join('\n'), most.feedback),
    input: clipped(cells.join('\n'), most.input),
    output: clipped(testCase.output?.error ?? testCase.output?.text ?? '', most.output),
    failedChecks: checks.join('\n'),
  };
}

/** One line each, numbered from 1. */
export function asLines(batch: readonly Evidence[]): string {
  return batch
    .map(({ id, ...evidence }, index) => JSON.stringify({ case: index + 1, ...evidence }))
    .join('\n');
}

/** As many as one request holds at a time. Failures with feedback come first. */
export function inBatches(failures: readonly Evidence[]): Evidence[][] {
  const batches: Evidence[][] = [];
  let characters = Infinity;
  for (const evidence of failures.toSorted((a, b) => Number(!a.feedback) - Number(!b.feedback))) {
    const { length } = JSON.stringify(evidence);
    if (characters + length > most.characters || batches.at(-1)?.length === most.cases) {
      batches.push([]);
      characters = 0;
    }
    batches.at(-1)?.push(evidence);
    characters += length;
  }
  return batches;
}
