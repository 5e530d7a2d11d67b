import { statSync } from 'node:fs';
import { open, type FileHandle } from 'node:fs/promises';
import { basename } from 'node:path';
import { isGzip } from '#core/formats/bytes/binary-kinds';
import { importFile, type ImportOptions, type LongFile } from '#core/formats/import';
import type { Keeping } from '#core/formats/import-in-parts';
import type { Redactor } from '#core/formats/redaction/redactor';
import { cannotRead, checkUnchanged, readBytes } from './files';

/** A file within both limits is held in memory, which is quicker. */
const small = { bytes: 16 * 1024 * 1024, lines: 50_000 };
const partBytes = 64 * 1024;

function isSmall(bytes: Uint8Array): boolean {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  return [0x0a, 0x0d].every((lineEnd) => {
    let lines = 0;
    for (let at = buffer.indexOf(lineEnd); at !== -1; at = buffer.indexOf(lineEnd, at + 1))
      if (++lines > small.lines) return false;
    return true;
  });
}

/** Nothing for a pipe, whose size is not known. */
function sizeOf(path: string): number | undefined {
  try {
    const stats = statSync(path);
    return stats.isFile() ? stats.size : undefined;
  } catch (error) {
    throw cannotRead(path, error);
  }
}

async function* partsOf(file: FileHandle, path: string): AsyncGenerator<Uint8Array> {
  try {
    const before = await file.stat();
    for (;;) {
      const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(partBytes));
      if (bytesRead === 0) break;
      yield buffer.subarray(0, bytesRead);
    }
    checkUnchanged(path, before, await file.stat());
  } catch (error) {
    throw cannotRead(path, error);
  }
}

/**
 * Reads a file once, however large. A later change to it has no bearing on the cases. They can be
 * read until `ended` aborts, which frees their temporary files.
 */
export async function importPath(
  path: string,
  options: ImportOptions,
  redactor?: Redactor,
  ended?: AbortSignal,
): Promise<LongFile> {
  const [name, size] = [basename(path), sizeOf(path)];
  if (size !== undefined && size <= small.bytes) {
    const bytes = await readBytes(path);
    if (!isGzip(bytes) && isSmall(bytes)) return importFile(bytes, name, options, redactor);
  }
  const { importInParts } = await import('#core/formats/import-in-parts');
  const { Spool } = await import('./spool');
  const newList: Keeping['newList'] = (sizeOfItem) => {
    const spool = new Spool(sizeOfItem, !!redactor);
    ended?.addEventListener('abort', () => spool.discard());
    return spool;
  };
  const file = await open(path).catch((error: unknown) => {
    throw cannotRead(path, error);
  });
  try {
    return await importInParts(
      { name, size, parts: partsOf(file, path) },
      options,
      { newList, isSmall },
      redactor,
    );
  } finally {
    await file.close();
  }
}
