import { proxy, type Remote } from 'comlink';
import { appendCases, type CasesAppended, type IfKnown } from '#core/commands/incoming/append';
import type { CaseTable, Case } from '#core/model/dataset';
import type { ImportOptions } from '#core/formats/import-options';
import { noteTaken, type Kind, type Taken } from '#core/formats/redaction/placeholders';
import { outlineOf } from '#core/formats/outline/outline';
import { stepThrough } from '#core/model/lists/steps';
import { counted } from '#core/model/wording';
import { finishSteps } from '#workbench/session/steps';
import type { Workbench } from '#workbench/session/workbench';
import { withWorker } from '#workbench/session/workers';
import type { ImportFailure, ImportWork, ReadFile } from '#workers/import-worker';
import ImportWorker from '../../workers/import-worker?worker';

export type FileToAppend = ReadFile & CaseTable;

export interface AppendChoice {
  readonly file: File;
  readonly options: ImportOptions;
  /** Set if personal data is to be replaced, apart from these kinds. */
  readonly kept?: readonly Kind[];
}

async function placeholdersTaken({ draft }: Workbench, signal: AbortSignal): Promise<Taken> {
  const taken: Taken = {};
  noteTaken([draft.settings, draft.columns, draft.criteria], taken);
  await finishSteps(
    stepThrough(draft.cases, (each) => noteTaken(each, taken)),
    signal,
  );
  return taken;
}

/** Changes nothing. Rejects when cancelled. */
export async function readToAppend(
  workbench: Workbench,
  { file, options, kept }: AppendChoice,
  signal: AbortSignal,
  onRedacting: (percent: number) => void,
): Promise<FileToAppend | ImportFailure> {
  const redaction = kept && { kept, taken: await placeholdersTaken(workbench, signal) };
  const outline = outlineOf(workbench.draft.settings, workbench.draft.columns);
  const request = { options: { ...options, outline, rater: workbench.viewer }, redaction };
  const cases: Case[] = [];
  const onPage = (page: readonly Case[]): void => void cases.push(...page);
  const task = (api: Remote<ImportWork>): ReturnType<ImportWork['readFile']> =>
    api.readFile(file, request, proxy(onPage), proxy(onRedacting));
  const result = await withWorker(new ImportWorker(), task, signal);
  return 'remedies' in result ? result : { ...result, cases };
}

export function appendFile(
  workbench: Workbench,
  file: FileToAppend,
  fileName: string,
  ifKnown: IfKnown,
): void {
  function report(edit: CasesAppended | undefined): void {
    if (!edit) return workbench.notify({ text: `Nothing in ${fileName} is new.` });
    const sentences = [
      `Appended ${counted(edit.ids.length, 'case')} from ${fileName}.`,
      edit.updated > 0 && `Updated ${counted(edit.updated, 'case')}.`,
      edit.skipped > 0 && `Skipped ${counted(edit.skipped, 'case')} already here.`,
    ];
    workbench.offerUndo(sentences.filter(Boolean).join(' '));
  }
  void workbench.perform('Appending', (draft) => appendCases(draft, file, ifKnown), report);
}
