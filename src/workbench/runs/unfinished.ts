import { dismissRun, markFetchDue } from '#core/commands/marks';
import type { Assignment } from '#core/model/change';
import type { Case, CaseId, Column } from '#core/model/dataset';
import { titleOf } from '#core/model/names';
import { inParts } from '#core/model/lists/steps';
import { hasVariants, ownVariant } from '#core/model/variants';
import { counted } from '#core/model/wording';
import { nextRunSource } from '#core/prompt/origin';
import { tally } from '#core/prompt/tally';
import type { Claim } from '#workbench/session/jobs';
import type { Workbench } from '#workbench/session/workbench';
import { lacksVerdict } from './evaluate-scope';
import type { VariantRun } from './output-run';
import { fetchClaim, outputClaim } from './run-step';

/** Work that is marked as due. It was cut off, unless some tab holds its claim. */
export interface Unfinished {
  readonly claim: Claim;
  readonly text: string;
  readonly resume: () => Promise<void>;
  readonly dismiss: () => void;
}

function leftIn(workbench: Workbench): Required<VariantRun>[] {
  const { draft } = workbench;
  const { settings } = draft;
  const due = draft.cases.filter(({ outputDue }) => outputDue);
  const [first] = due;
  // A plain mark tells neither the source nor which outputs the run had made.
  const isPlain = first?.outputDue === true;
  const source = typeof first?.outputDue === 'string' ? first.outputDue : nextRunSource(settings);
  const ungraded = draft.cases.filter(
    ({ id, output, outputDue, gradingDue, holdout }) =>
      (gradingDue ?? (isPlain && output && !holdout)) && !outputDue && lacksVerdict(workbench, id),
  );
  if (!first && ungraded.length === 0) return [];
  const idsOf = (cases: Case[]): CaseId[] => cases.map(({ id }) => id);
  return [{ workbench, source: source ?? 'prompt', ids: idsOf(due), ungraded: idsOf(ungraded) }];
}

function unfinishedRun(workbench: Workbench): Unfinished[] {
  const runsLeft = (): Required<VariantRun>[] =>
    workbench.draft.variants.flatMap(({ variant }) => leftIn(workbench.of(variant)));
  const runs = runsLeft();
  if (runs.length === 0) return [];
  const due = runs.flatMap(({ ids }) => ids).length;
  const left = due
    ? `${counted(due, runs.length > 1 ? 'output' : 'case')} to go`
    : `${counted(runs.flatMap(({ ungraded }) => ungraded).length, 'output')} to grade`;
  const names = runs.map((run) => `“${ownVariant(run.workbench.draft.settings)?.name ?? ''}”`);
  const where = hasVariants(workbench.draft.settings) ? ` in ${names.join(', ')}` : '';
  const resume = async (): Promise<void> => {
    const { runVariants } = await import('./output-run');
    // Another tab may have made some since.
    await runVariants(runsLeft());
  };
  const dismiss = (): void => void workbench.perform('Dismissing', dismissRun);
  const text = `A run stopped with ${left}${where}. What it finished is kept.`;
  return [{ claim: outputClaim(), text, resume, dismiss }];
}

function unfinishedFetch(workbench: Workbench, column: Column): Unfinished[] {
  const { id, retrieval } = column;
  if (!retrieval) return [];
  const due = (): CaseId[] =>
    workbench.draft.cases.filter(({ fetchDue }) => fetchDue?.includes(id)).map((each) => each.id);
  const { length } = due();
  if (length === 0) return [];
  const resume = async (): Promise<void> => {
    const { fetchColumn } = await import('./retrieval');
    await fetchColumn(workbench, column, retrieval, due());
  };
  const label = 'dismiss the unfinished fetch';
  const dismiss = (): void =>
    void workbench.perform('Dismissing', function* (draft) {
      const unmark = (ids: readonly CaseId[]): readonly Assignment[] =>
        markFetchDue(draft, ids, id, false).assignments;
      return { label, assignments: yield* inParts(due(), unmark) };
    });
  const text = `Fetching ${titleOf(column)} stopped with ${counted(length, 'cell')} to go. The marked cells still have their earlier text.`;
  return [{ claim: fetchClaim(column), text, resume, dismiss }];
}

export function unfinishedWork(workbench: Workbench): Unfinished[] {
  // This runs after every edit, and seldom is anything due.
  if (tally(workbench.draft.of(), 'due') === 0) return [];
  return [
    ...workbench.draft.columns.flatMap((column) => unfinishedFetch(workbench, column)),
    ...unfinishedRun(workbench),
  ];
}
