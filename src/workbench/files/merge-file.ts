import { proxy, type Remote } from 'comlink';
import type { Incoming } from '#core/commands/incoming/incoming';
import { ImportProblem } from '#core/formats/import-options';
import type { AncestorChoice } from '#core/hand-over/closest';
import { withMergeNoted } from '#core/hand-over/hand-overs';
import type { Case, CaseId } from '#core/model/dataset';
import { Draft } from '#core/model/draft';
import { newId } from '#core/model/ids';
import { Problem } from '#core/model/problem';
import { mergeFile, type Choices } from '#core/raters/merge';
import { planMerge, type MergeOptions, type MergePlan } from '#core/raters/merge-plan';
import type { IncomingRequest } from '#core/raters/read-incoming';
import type { Workbench } from '#workbench/session/workbench';
import { withWorker } from '#workbench/session/workers';
import type { MergeWork, OnPage } from '#workers/merge-worker';
import { rememberFile, whenRemembered } from './remember';
import MergeWorker from '../../workers/merge-worker?worker';

type OnProgress = (share: number) => void;

/** Runs a task that sends its cases in pages. */
async function withCases<Rest>(
  task: (api: Remote<MergeWork>, onPage: OnPage) => Promise<Rest>,
  signal: AbortSignal,
  onProgress: OnProgress,
): Promise<Rest & Pick<Incoming, 'cases' | 'madeUpIds'>> {
  const cases: Case[] = [];
  const madeUpIds = new Set<CaseId>();
  const onPage: OnPage = (page, total, madeUp) => {
    for (const id of madeUp) madeUpIds.add(id);
    for (const each of page) cases.push(each);
    onProgress(cases.length / total);
  };
  const rest = await withWorker(
    new MergeWorker(),
    (api: Remote<MergeWork>) => task(api, proxy(onPage)),
    signal,
  );
  return { ...rest, cases, madeUpIds };
}

export async function readFileToMerge(
  { id, draft }: Workbench,
  request: IncomingRequest,
  signal: AbortSignal,
  onProgress: OnProgress,
): Promise<Incoming & { readonly ancestors: AncestorChoice }> {
  await whenRemembered();
  const sheet = { id, merges: draft.settings.merges };
  const read = await withCases(
    async (api, onPage) => await api.read(request, sheet, onPage),
    signal,
    onProgress,
  );
  if ('message' in read) throw new ImportProblem(read.message, read.remedies);
  return read;
}

export async function readAncestor(
  datasetId: string,
  name: string,
  signal: AbortSignal,
  onProgress: OnProgress,
): Promise<Draft> {
  return new Draft(
    await withCases((api, onPage) => api.readAncestor(datasetId, name, onPage), signal, onProgress),
  );
}

export interface MergedFile {
  readonly request: IncomingRequest;
  readonly isOwnFile: boolean;
  /** The name of `MergeOptions.base`. */
  readonly ancestor?: string;
}

export interface Planned {
  readonly plan: MergePlan;
  readonly incoming: Incoming;
  readonly options: MergeOptions;
  /** The `draftRevision` that it was made from. */
  readonly revision: number;
}

/**
 * One undo step, after which the file is the ancestor of its maker's next. `onDone` is given the plan
 * that was followed, unless that changed nothing.
 */
export function mergeIntoSheet(
  workbench: Workbench,
  { request, isOwnFile, ancestor }: MergedFile,
  { plan: previewed, incoming, options, revision }: Planned,
  choices: Choices,
  onDone: (merged: MergePlan | undefined) => void,
): void {
  const { sheet } = workbench;
  const isRemembered = options.key.length === 0 && (isOwnFile || ancestor !== undefined);
  let plan = previewed;
  void workbench.perform(
    'Merging',
    function* (draft) {
      // In a large shared sheet the preview may never catch up with the team's edits.
      if (workbench.state.draftRevision !== revision)
        plan = yield* planMerge(draft, incoming, options);
      if (plan.doubts.whose === 'unsaid')
        throw new Problem(
          'The sheet’s ratings changed meanwhile, so nothing was merged. Try again.',
        );
      const edit = yield* mergeFile(draft, plan, choices);
      return isRemembered && edit.assignments.length > 0
        ? withMergeNoted(draft, edit, newId())
        : edit;
    },
    (made) => {
      if (isRemembered)
        rememberFile({ sheet, setup: sheet.draft.content }, 'merged', request, ancestor);
      onDone(made && plan);
    },
  );
}
