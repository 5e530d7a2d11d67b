import { limits } from '#core/dataset/limits';
import { ImportProblem } from './import-options';

/** Callers check before they read the file into memory. */
export function checkFileSize(bytes: number): void {
  if (bytes <= limits.fileBytes) return;
  const megabytes = (count: number): number => Math.ceil(count / 2 ** 20);
  throw new ImportProblem(
    `The file is ${megabytes(bytes)} MB, and the limit is ${megabytes(limits.fileBytes)} MB. Split it into smaller files.`,
  );
}
