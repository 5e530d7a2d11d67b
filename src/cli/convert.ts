import { basename } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { measured, megabytes, oversizeWarning } from '#core/formats/bytes/file-size';
import { exportFile, type ExportFormat } from '#core/formats/export';
import { ungraded } from '#core/formats/export-source';
import {
  checkGoldenMapping,
  goldenFieldsOf,
  goldenMapping,
  isConversational,
  type GoldenMapping,
} from '#core/formats/golden/golden-fields';
import { importFile, type ImportOptions, type LongFile } from '#core/formats/import';
import { ImportProblem } from '#core/formats/import-options';
import { describeRedaction } from '#core/formats/redaction/placeholders';
import type { Redactor } from '#core/formats/redaction/redactor';
import { leftBehind } from '#core/formats/tools/rebuilt';
import { holdsConversations } from '#core/model/conversation/columns';
import { conversationIn } from '#core/model/conversation/read';
import { cellOf, type Case, type Setup } from '#core/model/dataset';
import { limits, streamedLimits } from '#core/model/limits';
import { Problem } from '#core/model/problem';
import { someOf, zipped, type Sequence } from '#core/model/lists/sequence';
import { caseIn, mainVariant } from '#core/model/variants';
import { counted, formatCount } from '#core/model/wording';
import { findColumn } from '#core/prompt/template';
import { withStableIds } from '#core/suite/case-identity';
import { readBytes } from '#node/files';
import { importPath } from '#node/import-path';
import { writeFile } from '#node/write-file';
import { notify } from './terminal';

export interface ConvertFlags extends Omit<ImportOptions, 'rater' | 'outline'> {
  readonly to: ExportFormat | 'xlsx';
  readonly output?: string;
  /** Each is FIELD=COLUMN. */
  readonly map?: readonly string[];
  readonly redact?: boolean;
}

type Content = Omit<Setup, 'criteria'> & { readonly cases: Sequence<Case> };

export async function convert(file: string, flags: ConvertFlags): Promise<void> {
  const { to, output, map = [], redact, ...options } = flags;
  if (map.length > 0 && to !== 'golden') throw new Problem('--map goes with --to golden only.');
  if (to === 'xlsx' && output === undefined && process.stdout.isTTY)
    throw new Problem('A workbook cannot be shown in a terminal. Add -o FILE.');
  const redactor = redact
    ? new (await import('#core/formats/redaction/redactor')).Redactor()
    : undefined;
  const imported = await read(file, to, options, redactor);
  const whole = to === 'flat' ? undefined : imported.whole;
  if (imported.whole && !whole)
    notify('Flat lines hold data columns only: left out the other variants and the answers.');
  for (const notice of [...(whole ?? imported).notices, ...leftBehind(imported.rebuilt)])
    notify(notice);
  if (redactor) notify(describeRedaction(redactor.tallies()));

  const { likelyOutputs } = imported;
  const isPart = likelyOutputs?.jsonPath ?? likelyOutputs?.reply;
  const column = isPart ? imported.outputsColumn : likelyOutputs?.column;
  const outputs = column === undefined ? undefined : { column };
  // Flat lines hold no ids, and hashing every cell is a good part of the work.
  const { columns, cases } = to === 'flat' ? imported : withStableIds(imported, outputs);
  const content = whole ? mainOf(whole, cases) : { settings: { name: '' }, columns, cases };
  const mapping = to === 'golden' ? mappingFor(content, map) : undefined;
  const source = {
    ...ungraded(content.columns, content.cases),
    settings: content.settings,
    warn: notify,
  };
  let unpackedSize: number | undefined;
  const onUnpackedSize = (bytes: number): void => void (unpackedSize = bytes);
  let chunks: Iterable<string | Uint8Array>;
  if (to === 'xlsx') {
    const { writeXlsx } = await import('#core/formats/xlsx/write-xlsx');
    // A workbook is made whole first, so that a cell that is too long leaves no broken file.
    chunks = [...writeXlsx({ ...source, cases: [...source.cases] }, undefined, onUnpackedSize)];
  } else chunks = exportFile(to, source, mapping);
  let size = 0;
  const written = measured(chunks, (bytes) => (size = bytes));
  if (output === undefined || output === '-') await print(written);
  else {
    await writeFile(output, written);
    notify(`Wrote ${counted(cases.length, 'case')} to ${output}.`);
  }
  const warning = sizeWarning(to, cases.length, size, unpackedSize);
  if (warning) notify(warning);
}

/** Says what cannot read the file back. */
function sizeWarning(
  to: ConvertFlags['to'],
  cases: number,
  size: number,
  unpackedSize?: number,
): string | undefined {
  const isReadWhole = to === 'xlsx' || to === 'golden';
  const most = isReadWhole ? limits : streamedLimits;
  if (size > most.fileBytes || (unpackedSize ?? 0) > most.fileBytes)
    return oversizeWarning(size, unpackedSize, most.fileBytes);
  if (size <= limits.fileBytes && cases <= limits.cases) return undefined;
  const bounds = `${formatCount(limits.cases)} cases and ${megabytes(limits.fileBytes)}`;
  return isReadWhole
    ? `The file is complete, but Goldsheet cannot read it back: the limit for this format is ${bounds}.`
    : `The file is complete, but only the command can read it back: the sheet takes ${bounds}.`;
}

/** `identified` are the same cases, with ids where the file had none. */
function mainOf({ settings, columns, cases }: Content, identified: Sequence<Case>): Content {
  const { id: main } = mainVariant(settings);
  const own = zipped(cases, identified, (each, { id }) => ({ ...caseIn(each, main), id }));
  return { settings, columns, cases: own };
}

async function print(chunks: Iterable<string | Uint8Array>): Promise<void> {
  try {
    await pipeline(chunks, process.stdout, { end: false });
  } catch (error) {
    // A reader such as `head` has seen enough.
    if ((error as NodeJS.ErrnoException).code !== 'EPIPE') throw error;
  }
}

async function read(
  file: string,
  to: ConvertFlags['to'],
  options: ImportOptions,
  redactor?: Redactor,
): Promise<LongFile> {
  try {
    if (to !== 'xlsx') return await importPath(file, options, redactor);
    const bytes = await readBytes(
      file,
      'A workbook is made whole. Convert to CSV, or split the file.',
    );
    return await importFile(bytes, basename(file), options, redactor);
  } catch (error) {
    if (!(error instanceof ImportProblem)) throw error;
    const hints = error.remedies.map(
      ({ label, options }) => `\n  ${flagsFor(options).padEnd(24)} ${label}`,
    );
    const message = redactor?.replace(error.message, { label: '', isQuote: true }) ?? error.message;
    throw new Problem(`${file}: ${message}${hints.join('')}`);
  }
}

function flagsFor(options: ImportOptions): string {
  return Object.entries(options)
    .map(([name, value]) => {
      const flag = `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
      const word = String(value).replace(
        /.*[^\w.-].*/s,
        (text) => `'${text.replaceAll("'", `'\\''`)}'`,
      );
      return value === true ? flag : `${flag} ${word}`;
    })
    .join(' ');
}

function mappingFor({ columns, cases }: Content, pairs: readonly string[]): GoldenMapping {
  const names = columns.map(({ name }) => name);
  const asked = pairs.map((pair) => {
    const [, field = '', wanted = ''] = /^([^=]*)=(.*)$/s.exec(pair) ?? [];
    return { pair, field, name: findColumn(columns, wanted)?.name ?? wanted };
  });
  const chosen: GoldenMapping = Object.fromEntries(asked.map(({ field, name }) => [field, name]));
  const fields = goldenFieldsOf(chosen);
  const unknown = asked.find(({ field }) => !fields.some((each) => each === field));
  if (unknown) {
    const rest = isConversational(chosen)
      ? ', since these goldens are conversational'
      : '. For conversational goldens, add --map turns=COLUMN';
    throw new Problem(
      `--map ${unknown.pair}: write FIELD=COLUMN, where FIELD is one of ${fields.join(', ')}${rest}.`,
    );
  }
  const mapping = goldenMapping(
    names,
    someOf(cases, ({ output }) => output),
    chosen,
  );
  checkGoldenMapping(mapping, names);
  const turns = columns.find(({ name }) => name === chosen.turns);
  if (turns && !someOf(cases, (each) => conversationIn(cellOf(each, turns.id))))
    throw new Problem(`--map turns=${turns.name}: no cell of that column is a conversation.`);
  const filled = fields.flatMap((field) => (mapping[field] ? `${field}=${mapping[field]}` : []));
  notify(`Mapped ${filled.join(', ')}.`);
  const offered = !mapping.turns && columns.find((column) => holdsConversations(column, cases));
  if (offered) notify(`For conversational goldens, add --map turns=${offered.name}.`);
  return mapping;
}
