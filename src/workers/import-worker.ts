import { importFile } from '#core/formats/import';
import type { LikelyOutputs } from '#core/formats/column-roles';
import { checkFileSize } from '#core/formats/file-size';
import { ImportProblem, type ImportOptions, type Remedy } from '#core/formats/import-options';
import { createDataset } from '#storage/datasets';
import { describeStorageFailure } from '#storage/failures';
import { expose } from 'comlink';

export interface ImportRequest {
  readonly id: string;
  readonly name: string;
  readonly file: File;
  readonly options: ImportOptions;
}

export interface ImportSummary {
  readonly fileName: string;
  readonly caseCount: number;
  readonly notices: readonly string[];
  readonly likelyOutputs?: LikelyOutputs;
  readonly spreadable?: readonly string[];
}

/** Returned rather than thrown: an error loses its own fields on the way out of a worker. */
export interface ImportFailure {
  readonly message: string;
  readonly remedies: readonly Remedy[];
}

/** Stores the dataset itself, since posting a large one to the page would freeze it. */
async function importDataset(
  { id, name, file, options }: ImportRequest,
  onRead: (caseCount: number) => void,
): Promise<ImportSummary | ImportFailure> {
  try {
    checkFileSize(file.size);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const imported = await importFile(bytes, file.name, options);
    const { columns, cases, notices, likelyOutputs, rebuilt, spreadable } = imported;
    const { criteria = [], ...settings } = rebuilt ?? {};
    onRead(cases.length);
    await createDataset({ settings: { name, ...settings }, columns, criteria, cases }, { id });
    return { fileName: file.name, caseCount: cases.length, notices, likelyOutputs, spreadable };
  } catch (error) {
    const remedies = error instanceof ImportProblem ? error.remedies : [];
    return { message: describeStorageFailure(error), remedies };
  }
}

const importWork = { importDataset };
export type ImportWork = typeof importWork;

expose(importWork);
