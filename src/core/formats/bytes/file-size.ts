import { limits } from '#core/model/limits';
import { ImportProblem } from '../import-options';

export const megabytes = (bytes: number): string => `${Math.ceil(bytes / 2 ** 20)} MB`;

/** Callers check before they read the file into memory. */
export function checkFileSize(bytes: number): void {
  if (bytes <= limits.fileBytes) return;
  throw new ImportProblem(
    `The file is ${megabytes(bytes)}, and the limit is ${megabytes(limits.fileBytes)}. Split it into smaller files.`,
  );
}

/** Counts what a small file unpacks to, and stops its reader at the limit. */
export function unpackingBudget(): (bytes: number) => void {
  let spent = 0;
  return (bytes) => {
    spent += bytes;
    if (spent <= limits.fileBytes) return;
    throw new ImportProblem(
      `The file unpacks to more than the limit of ${megabytes(limits.fileBytes)}. Split it into smaller files.`,
    );
  };
}

/** What to say of an export that is too large to be imported again. */
export function oversizeWarning(
  bytes: number,
  unpackedBytes = bytes,
  most: number = limits.fileBytes,
): string | undefined {
  if (unpackedBytes <= most) return undefined;
  const size = `${unpackedBytes > bytes ? 'unpacks to' : 'is'} ${megabytes(unpackedBytes)}`;
  return `The file is complete, but Goldsheet cannot read it back: it ${size}, and the limit is ${megabytes(most)}. Keep a smaller format too, such as CSV, or a backup from the app.`;
}

/** Passes a file's chunks on, and tells its size in bytes after the last. */
export function* measured<Chunk extends string | Uint8Array>(
  chunks: Iterable<Chunk>,
  onSize: (bytes: number) => void,
): Generator<Chunk> {
  const encoder = new TextEncoder();
  let size = 0;
  for (const chunk of chunks) {
    size += typeof chunk === 'string' ? encoder.encode(chunk).length : chunk.length;
    yield chunk;
  }
  onSize(size);
}
