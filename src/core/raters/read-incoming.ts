import { readBackup } from '#core/backup/read';
import { isBackup } from '#core/backup/signature';
import { unknownRater, type Incoming } from '#core/commands/incoming/incoming';
import { checkFileSize } from '#core/formats/bytes/file-size';
import { importFile, type ImportOptions } from '#core/formats/import';
import { signed } from '#core/model/labels/answer-sets';
import { cellOf, type Case } from '#core/model/dataset';
import { Problem } from '#core/model/problem';

export interface IncomingRequest {
  readonly file: File;
  readonly options?: ImportOptions;
  /** The name of the open dataset, which picks one out of a backup unless `dataset` does. */
  readonly name: string;
  readonly dataset?: number;
}

export async function readIncoming(request: IncomingRequest): Promise<Incoming> {
  return (await isBackup(request.file)) ? fromBackup(request) : fromExport(request);
}

async function fromExport({ file, options }: IncomingRequest): Promise<Incoming> {
  checkFileSize(file.size);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const read = await importFile(bytes, file.name, { ...options, rater: unknownRater });
  const { columns, outputsColumn, isOwnExport } = read;
  const cases =
    read.whole?.cases ??
    read.cases.map((each): Case => {
      const text = outputsColumn && cellOf(each, outputsColumn);
      return text ? { ...each, output: { text } } : each;
    });
  return {
    cases,
    settings: read.whole?.settings,
    isOwnFile: isOwnExport,
    madeUpIds: read.hasCaseIds ? read.madeUpIds : new Set(cases.map(({ id }) => id)),
    ...(isOwnExport
      ? { columns: columns.filter(({ id }) => id !== outputsColumn) }
      : { columns, outputsColumn }),
    // The others are about making a new dataset, which a merge does not do.
    notices: (read.whole ?? read).notices.filter(
      (notice) => !/^(?:Renamed|Left out the results)/.test(notice),
    ),
  };
}

async function fromBackup({ file, name, dataset }: IncomingRequest): Promise<Incoming> {
  const datasets: { name: string; caseCount: number }[] = [];
  let chosen: Incoming | undefined;
  for await (const { header, backedUp } of readBackup(file)) {
    const { settings, deletedAt } = backedUp.dataset;
    const index = datasets.length;
    datasets.push({
      name: deletedAt ? `${settings.name} (in the trash)` : settings.name,
      caseCount: backedUp.cases.length,
    });
    const isWanted = dataset === undefined ? datasets[index]?.name === name : index === dataset;
    if (chosen && !isWanted) continue;
    const cases = backedUp.cases.map((each) => signed(each, header.rater));
    const { columns } = backedUp;
    const read = { columns, cases, madeUpIds: new Set<string>(), isOwnFile: true, notices: [] };
    chosen = { ...read, settings, datasets, dataset: index };
  }
  if (!chosen) throw new Problem('The backup holds no dataset.');
  return chosen;
}
