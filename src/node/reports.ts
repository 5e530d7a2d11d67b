import { withTodaysIds } from '#core/report/baseline';
import type { SavedReport } from '#core/report/read-report';
import type { Report } from '#core/report/report';
import type { SuiteDataset } from '#core/report/suite-dataset';
import { readText } from './files';

/** `text` stands in for the file's. Only a run that reads a report pays for loading its schema. */
export async function loadReport(path: string, text = readText(path)): Promise<SavedReport> {
  return (await import('#core/report/read-report')).readReport(text, path);
}

export async function loadBaseline(
  path: string | undefined,
  dataset: SuiteDataset,
  text?: string,
): Promise<Report | undefined> {
  if (path === undefined) return undefined;
  const { readBaseline } = await import('#core/report/read-report');
  return withTodaysIds(readBaseline(text ?? readText(path), path), dataset);
}
