import { randomUUID } from 'node:crypto';
import {
  constants,
  createWriteStream,
  lstatSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
} from 'node:fs';
import { access, chmod, mkdir, open, readdir, rm, stat, type FileHandle } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Problem } from '#core/model/problem';
import { ifProcessEnds } from './clean-up';
import { causeOf } from './files';

type Chunks = Iterable<string | Uint8Array>;

interface Target {
  readonly file: string;
  readonly mode?: number;
}

/** The file that a path stands for. Neither it nor its folders need exist yet. */
export function behindLinks(path: string): string {
  try {
    return realpathSync.native(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT' || dirname(path) === path) throw error;
    const folder = behindLinks(dirname(path));
    const file = join(folder, basename(path));
    const isLink = lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink();
    return isLink ? behindLinks(resolve(folder, readlinkSync(file))) : file;
  }
}

/** Nothing for a pipe or a device such as /dev/stdout, which is written to and not replaced. */
async function targetOf(path: string): Promise<Target | undefined> {
  if (/^\/(?:dev\/(?:std|fd\/)|proc\/)/.test(resolve(path))) return undefined;
  await mkdir(dirname(path), { recursive: true });
  const existing = await stat(path).catch(() => undefined);
  if (existing?.isDirectory() || /[\\/]$/.test(path)) throw new Error('it is a folder');
  if (existing) await access(path, constants.W_OK);
  if (existing && !existing.isFile()) return undefined;
  return { file: behindLinks(path), mode: existing?.mode };
}

const draftName = /^\..+\.goldsheet-(\d+)-[\da-f]{8}\.tmp$/s;

export function draftBeside(file: string): string {
  const mark = `goldsheet-${process.pid}-${randomUUID().slice(0, 8)}`;
  return join(dirname(file), `.${basename(file).slice(0, 40)}.${mark}.tmp`);
}

/** Writes a file beside its target, on the same disk. */
type WriteDraft = (target: Target, chunks: Chunks) => Promise<string>;

/** Leaves no draft behind. */
async function withDrafts<Result>(work: (write: WriteDraft) => Promise<Result>): Promise<Result> {
  const drafts: string[] = [];
  const remove = (): void => drafts.forEach((draft) => rmSync(draft, { force: true }));
  const release = ifProcessEnds(remove);
  try {
    return await work(async ({ file, mode }, chunks) => {
      const draft = draftBeside(file);
      drafts.push(draft);
      // Chunks that are in memory already are written in one call.
      const highWaterMark = Array.isArray(chunks) ? Number.MAX_SAFE_INTEGER : 2 ** 20;
      const options = { flags: 'wx', flush: true, mode, highWaterMark };
      await pipeline(chunks, createWriteStream(draft, options));
      if (mode !== undefined) await chmod(draft, mode);
      return draft;
    });
  } finally {
    release();
    remove();
  }
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Removes the drafts of processes that were killed outright. */
export async function removeStaleDrafts(folder: string): Promise<void> {
  for (const name of await readdir(folder).catch(() => [])) {
    const [, pid] = draftName.exec(name) ?? [];
    if (pid && !isRunning(Number(pid))) await rm(join(folder, name)).catch(() => {});
  }
}

export function cannotWrite(path: string, error: unknown): Problem {
  return new Problem(`Cannot write ${path}: ${causeOf(error)}.`);
}

async function naming<Result>(path: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw cannotWrite(path, error);
  }
}

/** Replaces the file whole or not at all, and makes its folder if need be. */
export function writeFile(path: string, chunks: Chunks): Promise<void> {
  return naming(path, async () => {
    const target = await targetOf(path);
    if (!target) return pipeline(chunks, createWriteStream(path));
    await withDrafts(async (write) => renameSync(await write(target, chunks), target.file));
  });
}

export interface Move {
  readonly draft: string;
  readonly file: string;
}

/** Writes a draft of every file, for `rename` to put in place. It may throw instead. */
export function writeFiles<Result>(
  files: readonly { readonly path: string; readonly chunks: Chunks }[],
  rename: (moves: readonly Move[]) => Result,
): Promise<Result> {
  // Freeing a large file takes as long as writing one. Held open, it is freed after its rename.
  // Windows would refuse that rename.
  const replaced: FileHandle[] = [];
  const free = (): void => replaced.forEach((file) => void file.close().catch(() => {}));
  return withDrafts(async (write) => {
    const moves: Move[] = [];
    for (const { path, chunks } of files) {
      await naming(path, async () => {
        const target = await targetOf(path);
        if (!target) throw new Error('it is not a regular file');
        moves.push({ draft: await write(target, chunks), file: target.file });
        if (target.mode !== undefined && process.platform !== 'win32')
          replaced.push(await open(target.file));
      });
    }
    return rename(moves);
  }).finally(free);
}

/** Throws what `writeFile` would, as far as can be known. False for a pipe or a device. */
export function checkWritable(path: string): Promise<boolean> {
  return naming(path, async () => {
    const target = await targetOf(path);
    if (target) await withDrafts((write) => write(target, ['\n']));
    return target !== undefined;
  });
}
