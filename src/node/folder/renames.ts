import { linkSync, renameSync, rmSync, type BigIntStats } from 'node:fs';
import { basename } from 'node:path';
import { FolderChanged } from '#core/folder/protocol';
import { messageOf, Problem } from '#core/model/problem';
import { cannotWrite, draftBeside, type Move } from '../write-file';
import { statsOf } from './bounds';

interface CheckedMove extends Move {
  /** The file's, when it was last checked. Unset for a new one. */
  readonly old?: BigIntStats;
  /** The draft's. */
  readonly fresh?: BigIntStats;
}

/** A rename or a new link moves `ctime`, so that is left out. */
export function isSameFile(a: BigIntStats | undefined, b: BigIntStats | undefined): boolean {
  return a?.ino === b?.ino && a?.size === b?.size && a?.mtimeNs === b?.mtimeNs;
}

/** A second name, by which the file can be put back. Some disks allow none. */
function spareOf(file: string): string | undefined {
  try {
    const spare = draftBeside(file);
    linkSync(file, spare);
    return spare;
  } catch {
    return undefined;
  }
}

/** Whether it could. What someone has saved since the rename stays. */
function takeBack({ file, old, fresh }: CheckedMove, spare: string | undefined): boolean {
  if (!isSameFile(statsOf(file), fresh)) return true;
  if (old && !spare) return false;
  try {
    if (spare) renameSync(spare, file);
    else rmSync(file);
    return true;
  } catch {
    return false;
  }
}

/** In order and with no pause. If a rename fails or meets another program's save, all are undone. */
export function renameAll(moves: readonly CheckedMove[]): void {
  const spares = new Map(moves.map((move) => [move, move.old && spareOf(move.file)]));
  const done: CheckedMove[] = [];
  function checkUnchanged({ file, old }: CheckedMove, path: string | undefined): void {
    if (path !== undefined && !isSameFile(statsOf(path), old))
      throw new FolderChanged(`${basename(file)} changed while the edit was being written.`);
  }
  try {
    for (const move of moves) {
      checkUnchanged(move, move.file);
      try {
        renameSync(move.draft, move.file);
      } catch (error) {
        throw cannotWrite(move.file, error);
      }
      done.push(move);
    }
    // A save between a check and its rename went into the old file.
    for (const [move, spare] of spares) checkUnchanged(move, spare);
  } catch (error) {
    const left = done.reverse().filter((move) => !takeBack(move, spares.get(move)));
    if (left.length === 0) throw error;
    const names = left.map(({ file }) => basename(file)).join(', ');
    throw new Problem(`${messageOf(error)} Only a part was written: ${names}.`);
  } finally {
    for (const spare of spares.values()) if (spare) rmSync(spare, { force: true });
  }
}
