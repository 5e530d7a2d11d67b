// “Update from a suite”. It reads the sheet from the database, which is quicker than being sent it.
import { expose } from 'comlink';
import type { AncestorChoice } from '#core/hand-over/closest';
import { withMergeNoted, type HandOver } from '#core/hand-over/hand-overs';
import type { ChangeGroup } from '#core/hand-over/incoming-changes';
import {
  distanceOfSuite,
  noAncestor,
  planUpdate,
  readSuite,
  suiteFilesAmong,
  type SuiteFiles,
  type UpdateChoices,
} from '#core/hand-over/suite-update';
import type { Conflict } from '#core/merge/sides';
import type { Assignment } from '#core/model/change';
import type { Draft } from '#core/model/draft';
import { checkFileSize } from '#core/formats/bytes/file-size';
import { newId } from '#core/model/ids';
import { Problem } from '#core/model/problem';
import { describeStorageFailure } from '#storage/failures';
import { ancestorNamed, chooseAncestor, keepAncestor } from '#storage/hand-over-ancestors';
import { noteBaseline, updateHandOvers } from '#storage/hand-over-log';
import { loadDataset } from '#storage/journal';

declare const FileReaderSync: new () => { readAsArrayBuffer(file: Blob): ArrayBuffer };

export interface UpdateRequest {
  readonly datasetId: string;
  /** A file has its path for a name if its folder was chosen. */
  readonly files: readonly { readonly name: string; readonly file: File }[];
  /** Unset, the closest is chosen. */
  readonly ancestors?: AncestorChoice;
  /** The ancestors of exports that never reached the repository, as the user has said. */
  readonly uncommitted?: readonly string[];
}

export interface UpdatePreview {
  readonly ancestors: AncestorChoice;
  readonly groups: readonly ChangeGroup[];
  readonly renamedCount: number;
  readonly conflictCount: number;
  /** The first of them. */
  readonly conflicts: readonly Conflict[];
  readonly notices: readonly string[];
}

const conflictsListed = 500;
const pageSize = 1024;

/** A chosen folder may be a whole repository, so a file is read only when it is asked for. */
function suiteFilesOf({ files }: UpdateRequest): SuiteFiles {
  return suiteFilesAmong(
    files.map(({ name, file }) => ({
      name,
      get bytes() {
        checkFileSize(file.size);
        return new Uint8Array(new FileReaderSync().readAsArrayBuffer(file));
      },
    })),
  );
}

async function baseOf(datasetId: string, name: string | undefined): Promise<Draft> {
  return name === undefined ? noAncestor() : ancestorNamed(datasetId, name);
}

async function preview(
  request: UpdateRequest,
  onProgress: (share: number) => void,
): Promise<UpdatePreview> {
  const { datasetId } = request;
  const suite = suiteFilesOf(request);
  const { draft: sheet } = await loadDataset(datasetId);
  const ancestors =
    request.ancestors ??
    (await chooseAncestor(
      datasetId,
      'suite',
      sheet.settings.merges,
      async (base, handOver, share) => {
        onProgress(share);
        const distance = distanceOfSuite(await readSuite(suite, base, sheet), base, handOver);
        const isUncommitted = request.uncommitted?.includes(handOver.ancestor ?? '');
        return isUncommitted ? { ...distance, isEarlier: true } : distance;
      },
    ));
  const base = await baseOf(datasetId, ancestors.chosen);
  const folder = await readSuite(suite, base, sheet);
  const { groups, renamedCount, conflicts } = planUpdate(folder, base, sheet);
  return {
    ancestors,
    groups,
    renamedCount,
    conflictCount: conflicts.length,
    conflicts: conflicts.slice(0, conflictsListed),
    notices: folder.notices,
  };
}

/** The new ancestor is stored first. It counts only while the sheet has the edit that this makes. */
async function make(
  request: UpdateRequest,
  choices: UpdateChoices,
  onPage: (assignments: readonly Assignment[]) => unknown,
): Promise<void> {
  const { datasetId, files, ancestors } = request;
  const suite = suiteFilesOf(request);
  const { draft: sheet } = await loadDataset(datasetId);
  const base = await baseOf(datasetId, ancestors?.chosen);
  const update = planUpdate(await readSuite(suite, base, sheet), base, sheet, choices);
  if (update.conflicts.length > 0)
    throw new Problem('There are other conflicts now. Choose the suite again.');
  const id = newId();
  const edit = { label: '', assignments: update.assignments };
  const { assignments } = withMergeNoted(sheet, edit, id);
  for (let at = 0; at < assignments.length; at += pageSize)
    await onPage(assignments.slice(at, at + pageSize));

  const fileName = files.length === 1 ? (files[0]?.name ?? '') : suite.path;
  const time = Date.now();
  const handOver: HandOver = { id, kind: 'suite', event: 'merged', fileName, time, afterMerge: id };
  if (suite.hasBaseline) await noteBaseline(datasetId);
  await updateHandOvers(datasetId, (log) => [...log, handOver]);
  await keepAncestor(datasetId, handOver, update.ancestor, sheet.settings.merges);
}

/** The cause of a storage error does not reach the page. */
function described(cause: unknown): never {
  throw new Error(describeStorageFailure(cause), { cause });
}

const updateWork = {
  preview: (...given: Parameters<typeof preview>) => preview(...given).catch(described),
  make: (...given: Parameters<typeof make>) => make(...given).catch(described),
};
export type UpdateWork = typeof updateWork;

expose(updateWork);
