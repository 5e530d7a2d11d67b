import { withCaseIds, type CiPlan } from '#core/ci-export/baseline';
import type { LinkedSuite } from '#core/ci-export/ci-files';
import type { ZipEntry } from '#core/ci-export/zip';
import { gradedDataset } from '#core/evals/figures';
import { fileIdsOf } from '#core/merge/file-ids';
import { sharedContent } from '#core/merge/shared';
import { filesBeside } from '#core/folder/layout';
import type { GradedDataset } from '#core/run/results';
import { listEvals } from '#storage/evals/evals';
import { loadRun } from '#storage/evals/frozen-sheets';
import { readHandOvers } from '#storage/hand-over-log';
import { inSlices } from '#workbench/session/slices';
import type { Workbench } from '#workbench/session/workbench';
import { download, fileNameFor } from './download';
import { rememberExportedSuite } from './remember';

export async function runBaseline(id: string): Promise<GradedDataset> {
  return gradedDataset(await loadRun(id));
}

/** The dataset's finished runs, newest first. */
export async function finishedRuns(
  workbench: Workbench,
): Promise<{ value: string; label: string }[]> {
  const { runs, evals } = await listEvals(workbench.frozen?.datasetId ?? workbench.id);
  return runs
    .filter(({ figures }) => figures)
    .map(({ id, number, evalId }) => ({
      value: id,
      label: `Run ${number} of ${evals.find((each) => each.id === evalId)?.name ?? ''}`,
    }));
}

export interface Repository {
  /** The dataset is linked to a suite, came from one, or was exported as one. */
  readonly hasSuite: boolean;
  readonly hasBaseline: boolean;
}

/** What an export for CI would be unzipped over, as far as this browser knows. */
export async function repositoryOf(workbench: Workbench): Promise<Repository> {
  const { link } = workbench.state;
  const { handOvers, hasBaseline } = await readHandOvers(
    workbench.frozen?.datasetId ?? workbench.id,
  );
  return {
    hasSuite: !!link || hasBaseline || handOvers.some(({ kind }) => kind === 'suite'),
    hasBaseline:
      hasBaseline || (!!link && filesBeside(link.suite).baseline in (link.folder?.versions ?? {})),
  };
}

/** A linked file with no `case_id` has ids of its own, by which its baseline and answers know its cases. */
function withFolderIds({ state: { link }, sheet }: Workbench, plan: CiPlan): CiPlan {
  if (!link?.ids || link.ids === 'case_id') return plan;
  return withCaseIds(plan, fileIdsOf(sharedContent(sheet.draft.content), link.ids));
}

type CiExport = typeof import('#core/ci-export/ci-files');

function downloadZip(
  workbench: Workbench,
  name: string,
  filesOf: (ci: CiExport, command: string) => ZipEntry[],
  onZipped?: (zip: File) => void,
): Promise<void> {
  return workbench.runJob('Exporting for CI', async ({ signal, report }) => {
    const [ci, { zipSuite }, { default: command }] = await Promise.all([
      import('#core/ci-export/ci-files'),
      import('#core/ci-export/zip'),
      import('virtual:bundled-command'),
    ]);
    const files = filesOf(ci, command);
    const parts: BlobPart[] = [];
    const bytes = zipSuite(files, (done) => report(done, files.length));
    await inSlices(bytes, signal, (slice) => parts.push(new Blob(slice)));
    const zip = new File(parts, name, { type: 'application/zip' });
    onZipped?.(zip);
    download(zip, name);
  });
}

/** Downloads all that a repository needs to gate on the sheet's criteria. */
export function exportForCi(workbench: Workbench, plan: CiPlan): Promise<void> {
  const warn = (text: string): void => workbench.notify({ text, isError: true });
  return downloadZip(
    workbench,
    fileNameFor(plan.dataset.settings.name, '-ci.zip'),
    ({ ciFiles }, command) => ciFiles(withFolderIds(workbench, plan), command, warn),
    (zip) =>
      rememberExportedSuite({ sheet: workbench.sheet, setup: plan.dataset }, zip, !!plan.baseline),
  );
}

export function exportWorkflow(workbench: Workbench, linked: LinkedSuite): Promise<void> {
  const name = fileNameFor(linked.suite.name ?? '', '-workflow.zip');
  return downloadZip(workbench, name, (ci, command) => ci.workflowFiles(linked, command));
}
