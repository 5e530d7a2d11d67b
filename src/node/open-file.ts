import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { cannotRead, checkUnchanged } from './files';
import { readAt, ScratchFile } from './scratch-file';

/** A file that can be read at any place, and again. */
export interface OpenFile {
  readonly size: number;
  /** Gives the part of the buffer that it filled. */
  read(buffer: Buffer, start: number): Buffer;
  /** Throws if the file was written to meanwhile. */
  checkUnchanged?(): void;
  close(): void;
}

export function openFile(path: string): OpenFile {
  function naming<Result>(work: () => Result): Result {
    try {
      return work();
    } catch (error) {
      throw cannotRead(path, error);
    }
  }
  const descriptor = naming(() => openSync(path, 'r'));
  const before = fstatSync(descriptor);
  if (!before.isFile()) return naming(() => copyOfPipe(descriptor, path));
  return {
    size: before.size,
    read: (buffer, start) => naming(() => readAt(descriptor, buffer, start)),
    checkUnchanged: () => checkUnchanged(path, before, fstatSync(descriptor)),
    close: () => closeSync(descriptor),
  };
}

/** A pipe, as in `--baseline <(git show main:baseline.json)`, can be read only once. */
function copyOfPipe(descriptor: number, path: string): OpenFile {
  const copy = new ScratchFile(`a copy of ${path}`);
  const buffer = Buffer.allocUnsafe(2 ** 20);
  try {
    for (let count; (count = readSync(descriptor, buffer)) > 0;)
      copy.append(buffer.subarray(0, count));
    return copy;
  } catch (error) {
    copy.close();
    throw error;
  } finally {
    closeSync(descriptor);
  }
}
