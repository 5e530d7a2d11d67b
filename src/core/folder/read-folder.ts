import { decode } from '#core/formats/bytes/decode';
import { leftBehind } from '#core/formats/tools/rebuilt';
import { idKindOf } from '#core/merge/file-ids';
import type { IdKind } from '#core/merge/sides';
import type { DatasetContent } from '#core/model/dataset';
import { Problem } from '#core/model/problem';
import { normalPath } from '#core/suite/paths';
import { parseLinkedSuite } from './suite/parse';
import { readingOf } from '#core/suite/reading';
import { datasetFromSuite } from '#core/suite/to-dataset';
import { RaterFile } from './answers/rater-file';
import { openCaseFile } from './cases/case-file';
import { filesBeside } from './layout';
import type { CaseFile } from './parts';

/** A suite's files, before they are given a sheet's ids. */
export interface FolderFiles {
  /** The suite and the texts that it names, by path. */
  readonly texts: ReadonlyMap<string, string>;
  readonly casesPath: string;
  readonly reading: ReturnType<typeof readingOf>;
  readonly cases: CaseFile;
  readonly raters: RaterFile[];
  /** Without the raters' files. */
  readonly content: DatasetContent;
  readonly ids: IdKind;
  readonly notices: readonly string[];
}

/** Reading 100,000 cases takes seconds, and most changes to a folder are to its other files. */
const opened = new WeakMap<Uint8Array, { reading: string; file: CaseFile }>();

async function casesIn(
  bytes: Uint8Array,
  path: string,
  options: ReturnType<typeof readingOf>,
): Promise<CaseFile> {
  const reading = JSON.stringify([path, options]);
  const known = opened.get(bytes);
  if (known?.reading === reading) return known.file;
  try {
    const file = await openCaseFile(bytes, path.replace(/^.*\//, ''), options);
    opened.set(bytes, { reading, file });
    return file;
  } catch (error) {
    throw inFile(path, error);
  }
}

function inFile(path: string, error: unknown): unknown {
  return error instanceof Problem ? new Problem(`${path}: ${error.message}`) : error;
}

export async function readFolder(
  suiteKey: string,
  files: ReadonlyMap<string, Uint8Array>,
): Promise<FolderFiles> {
  const { suite: suitePath, answers } = filesBeside(suiteKey);
  const texts = new Map<string, string>();
  function bytesOf(path: string): Uint8Array {
    const bytes = files.get(path);
    if (!bytes) throw new Problem(`${path} is missing.`);
    return bytes;
  }
  function textOf(given: string): string {
    const path = normalPath(given);
    const bytes = bytesOf(path);
    try {
      // With its byte order mark, which a patch must keep.
      texts.set(path, new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes));
    } catch {
      throw new Problem(`${path} is not UTF-8 text. Save it as UTF-8.`);
    }
    return decode(bytes);
  }

  const file = parseLinkedSuite(textOf(suitePath), suitePath, textOf);
  const casesPath = normalPath(file.suite.cases);
  if (!files.has(casesPath)) throw file.problemAt(['cases'], `${casesPath} is missing.`);
  const reading = readingOf(file.suite);
  const cases = await casesIn(bytesOf(casesPath), casesPath, reading);
  const { imported } = cases;
  const content = datasetFromSuite(file, imported);
  const raters = [...files.keys()]
    .filter((path) => path.startsWith(`${answers}/`) && path !== casesPath && !texts.has(path))
    .sort()
    .map((path) => {
      try {
        return new RaterFile(path, bytesOf(path));
      } catch (error) {
        throw inFile(path, error);
      }
    });
  const notices = [...imported.notices, ...leftBehind(imported.rebuilt)];
  const ids = idKindOf(imported, content.settings);
  return { texts, casesPath, reading, cases, raters, content, ids, notices };
}
