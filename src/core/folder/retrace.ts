// Follows the commonest saves in an editor without reading every case. Each function leaves the draft
// as a reading would give it, or gives nothing, and then the draft and the writer are of no more use.
import { mayHoldTraces } from '#core/formats/traces/signs';
import { mayBeInput, sampleSize } from '#core/grading/input-column';
import { align } from '#core/merge/align';
import type { Assignment } from '#core/model/change';
import type { CaseId, Settings, Setup } from '#core/model/dataset';
import { Draft } from '#core/model/draft';
import { isSame } from '#core/model/entries';
import { limits } from '#core/model/limits';
import { outputPlaces } from '#core/suite/case-identity';
import { fitsAsJson } from './cases/json-style';
import { filesBeside } from './layout';
import type { CaseWriter, ChangedCell, Save } from './parts';
import { readFolder, type FolderFiles } from './read-folder';

interface Open {
  readonly suiteKey: string;
  /** As they were read, before any write. */
  readonly files: FolderFiles;
  readonly texts: FolderFiles['texts'];
  readonly disk: Draft;
  readonly writer: () => CaseWriter;
}

/** Writing a case costs far more than reading one. */
const mostCases = 1000;

/** Whether editing a cell leaves the other cases' ids, and what their ratings are about, alone. */
function areCasesApart({ cases, ids }: FolderFiles): boolean {
  const { madeUpIds, cases: read } = cases.imported;
  return ids !== 'cells' && madeUpIds.size === 0 && !read.some(({ ratings }) => ratings);
}

/** Whether the edit leaves the case's id, and the order and the types of the columns, as they are. */
function isPlain({ id, column, text, isJson }: ChangedCell, disk: Draft): boolean {
  const before = disk.case(id)?.cells[column];
  const { name, json } = disk.column(column) ?? {};
  if (!before || !text || text.length > limits.cellLength || name === 'id') return false;
  if (disk.case(id)?.quoted?.includes(column) || isJson !== !!json) return false;
  return !isJson || (fitsAsJson(before) && fitsAsJson(text));
}

/**
 * The edits are guessed, and then made by the writer. If that gives the very text that was saved,
 * the draft is right, as it is after any write. Returns the cases that changed.
 */
export function retraceCells(open: Open, save: Save): CaseId[] | undefined {
  const { files, disk } = open;
  const bytes = save.files.get(files.casesPath);
  if (!bytes || save.paths.length > 1 || open.texts.has(files.casesPath)) return undefined;
  if (!areCasesApart(files)) return undefined;
  const writer = open.writer();
  const inputs = (): string => disk.columns.map((each) => mayBeInput(each, disk.cases)).join();
  const inputsBefore = inputs();
  try {
    const saved = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
    const cells = mayHoldTraces(saved) ? undefined : writer.cellsChangedIn(saved, mostCases);
    if (!cells?.every((each) => isPlain(each, disk))) return undefined;
    disk.apply(cells.map(({ id, column, text }) => ({ to: 'cell', id, column, after: text })));
    const touched = new Set(cells.map(({ id }) => id));
    const { readBack } = writer.patch(disk, touched, files.ids);
    const isExact = readBack.length === 0 && writer.hasMade(saved);
    return isExact && inputs() === inputsBefore ? [...touched] : undefined;
  } catch {
    // The guess may be any text. If the file is at fault, a reading will say where.
    return undefined;
  }
}

/** All in a setup that has a say in how the cases and the answers are read. */
function frameOf({ settings, columns }: Setup): unknown {
  const { variants, mainVariant, questions } = settings;
  return [columns, variants, mainVariant, questions, outputPlaces(settings)];
}

function assignmentsFor(next: Setup, { settings, criteria }: Setup): Assignment[] {
  const fields = Object.keys({ ...settings, ...next.settings }) as (keyof Settings)[];
  return [
    ...fields.map((field) => ({ to: 'setting', field, after: next.settings[field] })),
    ...criteria.map(({ id }) => ({ to: 'criterion', id })),
    ...next.criteria.map((after) => ({ to: 'criterion', id: after.id, after })),
  ] as Assignment[];
}

/** Reads the suite with only the first cases. Returns its texts. */
export async function retraceSetup(
  { suiteKey, files, texts, disk, writer }: Open,
  save: Save,
  base: Draft,
  sheet: Draft,
): Promise<FolderFiles['texts'] | undefined> {
  const isAnswers = (path: string): boolean => path.startsWith(`${filesBeside(suiteKey).answers}/`);
  if (save.paths.some(isAnswers) || texts.has(files.casesPath)) return undefined;
  const excerpt = new Map([...save.files].filter(([path]) => !isAnswers(path)));
  excerpt.set(files.casesPath, new TextEncoder().encode(writer().start(sampleSize)));
  // If the suite is at fault, a whole reading will say where.
  const read = await readFolder(suiteKey, excerpt).catch(() => undefined);
  if (read?.casesPath !== files.casesPath || read.texts.has(files.casesPath)) return undefined;
  if (!isSame(read.reading, files.reading)) return undefined;
  const bare = ({ settings, columns, criteria }: Setup): Draft =>
    new Draft({ settings, columns, criteria, cases: [] });
  const next = bare(align(bare(read.content).content, files.ids, bare(base), bare(sheet)).content);
  if (!isSame(frameOf(next), frameOf(disk))) return undefined;
  disk.apply(assignmentsFor(next, disk));
  return isSame(bare(disk).content, next.content) ? read.texts : undefined;
}
