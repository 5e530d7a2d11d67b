import { expose } from 'comlink';
import { filesBeside } from '#core/folder/layout';
import { checkFileSize } from '#core/formats/bytes/file-size';
import type { LikelyOutputs } from '#core/formats/column-roles';
import { importFile, importTraceFiles, type ImportedFile } from '#core/formats/import';
import { remediesFor, type ImportOptions, type Remedy } from '#core/formats/import-options';
import { firstCells, personalKindsIn, type FirstCells } from '#core/formats/redaction/glance';
import {
  describeRedaction,
  type RedactionChoice,
  type Tally,
} from '#core/formats/redaction/placeholders';
import { Redactor } from '#core/formats/redaction/redactor';
import type { HandOverKind } from '#core/hand-over/hand-overs';
import type { Case, DatasetContent, Settings } from '#core/model/dataset';
import { openSuite, type GivenFile } from '#core/suite/open';
import { createDataset } from '#storage/datasets';
import { describeStorageFailure } from '#storage/failures';

/** One file of cases, several of traces, a suite's zip, or a suite with the files that it names. */
export type ChosenFiles = readonly [File, ...File[]];

interface ImportRequest {
  readonly id: string;
  readonly name: string;
  readonly files: ChosenFiles;
  readonly options: ImportOptions;
  /** Unset, personal data is left as it is. */
  readonly redaction?: RedactionChoice;
}

type OnPercent = (percent: number) => void;

/** A suite, or one of our exports: a later file of its line may be merged in. */
export interface OwnSource {
  readonly kind: HandOverKind;
  readonly suiteName?: string;
  readonly hasBaseline?: boolean;
}

export interface ImportSummary {
  readonly own?: OwnSource;
  readonly fileName: string;
  readonly caseCount: number;
  readonly notices: readonly string[];
  readonly likelyOutputs?: LikelyOutputs;
  readonly spreadable?: readonly string[];
  readonly sheets?: readonly string[];
  /** To look for personal data in, if none was to be replaced. */
  readonly firstCells?: FirstCells;
}

/** Returned rather than thrown: an error loses its own fields on the way out of a worker. */
export interface ImportFailure {
  readonly message: string;
  readonly remedies: readonly Remedy[];
}

async function readWhole(file: File): Promise<GivenFile> {
  return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
}

/** YAML may also be a list of cases, or promptfoo's tests. A suite names a file of cases. */
async function holdsSuite(file: File): Promise<boolean> {
  if (!/\.ya?ml$/i.test(file.name)) return /\.zip$/i.test(file.name);
  return /^(?:criteria:|output:|cases: *[^\s#[])|"cases"\s*:\s*"/m.test(await file.text());
}

async function readDataset(
  { name, files, options }: Omit<ImportRequest, 'id'>,
  redactor?: Redactor,
): Promise<{ content: DatasetContent; summary: ImportSummary }> {
  const [file] = files;
  checkFileSize(files.reduce((sum, { size }) => sum + size, 0));
  const fileName = files.map((each) => each.name).join(', ');
  const given = await Promise.all(files.map(readWhole));
  const traces = files.length > 1 ? await importTraceFiles(given, options, redactor) : undefined;
  if (!traces && (files.length > 1 || (await holdsSuite(file)))) {
    const { content, notices, found } = await openSuite(given, options, redactor);
    const hasBaseline = found.beside.includes(filesBeside(found.path).baseline);
    const own = { kind: 'suite', suiteName: content.settings.name, hasBaseline } as const;
    return {
      content: { ...content, settings: { ...content.settings, name } },
      summary: { fileName, caseCount: content.cases.length, notices, own },
    };
  }
  const { bytes } = given[0] as GivenFile;
  const imported = traces ?? (await importFile(bytes, fileName, options, redactor));
  const own = imported.isOwnExport ? ({ kind: 'file' } as const) : undefined;
  if (imported.whole) {
    const { settings, notices, ...table } = imported.whole;
    return {
      content: { settings: { ...settings, name }, criteria: [], ...table },
      summary: { fileName, caseCount: table.cases.length, notices, sheets: imported.sheets, own },
    };
  }
  const { columns, cases, notices, likelyOutputs, rebuilt, spreadable, sheets } = imported;
  const { criteria = [], ...settings } = rebuilt ?? {};
  return {
    content: { settings: { name, ...settings }, columns, criteria, cases },
    summary: {
      fileName,
      caseCount: cases.length,
      notices,
      likelyOutputs,
      spreadable,
      sheets,
      own,
    },
  };
}

/** Stores the dataset itself, since posting a large one to the page would freeze it. */
async function importDataset(
  request: ImportRequest,
  onRead: (caseCount: number) => void,
  onRedacting: OnPercent,
): Promise<ImportSummary | ImportFailure> {
  try {
    const { id, redaction } = request;
    const redactor = redaction && new Redactor(redaction, onRedacting);
    const { content, summary } = await readDataset(request, redactor);
    onRead(summary.caseCount);
    await createDataset(content, { id, record: { hasBaseline: summary.own?.hasBaseline } });
    if (!redactor) return { ...summary, firstCells: firstCells(content) };
    const replaced = describeRedaction(redactor.tallies(), redaction.kept);
    return { ...summary, notices: [replaced, ...summary.notices] };
  } catch (error) {
    return failureOf(error);
  }
}

/** What an import would replace. It stores nothing. */
async function previewRedaction(
  files: ChosenFiles,
  options: ImportOptions,
  onRedacting: OnPercent,
): Promise<Tally[] | ImportFailure> {
  try {
    const redactor = new Redactor({}, onRedacting);
    await readDataset({ name: '', files, options }, redactor);
    return redactor.tallies();
  } catch (error) {
    return failureOf(error);
  }
}

export type ReadFile = Pick<ImportedFile, 'notices' | 'sheets'> &
  Pick<DatasetContent, 'columns'> & {
    readonly tallies?: readonly Tally[];
    /** Its variants and questions, if it has any. */
    readonly settings?: Settings;
  };

const pageSize = 1024;

/** Stores nothing, and hands the cases over a page at a time. */
async function readFile(
  file: File,
  { options, redaction }: Pick<ImportRequest, 'options' | 'redaction'>,
  onPage: (cases: readonly Case[]) => unknown,
  onRedacting: OnPercent,
): Promise<ReadFile | ImportFailure> {
  try {
    checkFileSize(file.size);
    const { bytes } = await readWhole(file);
    const redactor = redaction && new Redactor(redaction, onRedacting);
    const { whole, sheets, rebuilt, ...main } = await importFile(
      bytes,
      file.name,
      options,
      redactor,
    );
    const { columns, cases, notices } = whole ?? main;
    for (let at = 0; at < cases.length; at += pageSize)
      await onPage(cases.slice(at, at + pageSize));
    if (rebuilt)
      notices.push('Only the cases are appended, without the file’s prompt or criteria.');
    return { columns, settings: whole?.settings, notices, sheets, tallies: redactor?.tallies() };
  } catch (error) {
    return failureOf(error);
  }
}

function failureOf(error: unknown): ImportFailure {
  return { message: describeStorageFailure(error), remedies: remediesFor(error) };
}

const importWork = { importDataset, previewRedaction, personalKindsIn, readFile };
export type ImportWork = typeof importWork;

expose(importWork);
