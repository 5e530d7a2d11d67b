import { createHash } from 'node:crypto';
import type { DatasetContent } from '#core/model/dataset';
import { withTodaysIds } from '#core/report/baseline';
import { linesToHash, outputPlaces } from '#core/suite/case-identity';
import type { SavedReport } from '#core/report/read-report';
import type { Report } from '#core/report/report';
import { inChunks, readText } from './files';

/** `text` stands in for the file's. Only a run that reads a report pays for loading its schema. */
export async function loadReport(path: string, text = readText(path)): Promise<SavedReport> {
  return (await import('#core/report/read-report')).readReport(text, path);
}

export async function loadBaseline(
  path: string | undefined,
  dataset: DatasetContent,
  text?: string,
): Promise<Report | undefined> {
  if (path === undefined) return undefined;
  const { readBaseline } = await import('#core/report/read-report');
  return withTodaysIds(readBaseline(text ?? readText(path), path), dataset);
}

/** A report's `snapshot`. */
export function casesHashOf(dataset: DatasetContent): string {
  const hash = createHash('sha256');
  const lines = linesToHash(dataset, ...outputPlaces(dataset.settings));
  for (const chunk of inChunks(lines)) hash.update(chunk);
  return hash.digest('hex');
}
