import { renaming } from '#core/merge/align';
import type { Draft } from '#core/model/draft';
import { Problem } from '#core/model/problem';
import { openFolder } from '../folder';
import { filesBeside } from '../layout';
import type { Folder } from '../parts';
import { FolderOffline, type FolderServer } from '../protocol';

export type Files = ReadonlyMap<string, Uint8Array>;

/** Tells files that `git stash` or `git restore` has put back from files that were edited. */
export class LastCommit {
  /** They spare most saves a reading of the commit. Unset for a file that it lacks. */
  private readonly sizes = new Map<string, number | undefined>();

  constructor(
    private readonly server: FolderServer,
    private readonly suite: string,
    readonly commit: string,
  ) {}

  /** Without `bytes`, whether it lacks the file too. */
  async has(path: string, bytes: Uint8Array | undefined): Promise<boolean> {
    const { server, suite, commit, sizes } = this;
    if (sizes.has(path) && sizes.get(path) !== bytes?.length) return false;
    const committed = await unlessRefused(server.readCommitted(suite, path, commit));
    sizes.set(path, committed?.length);
    if (!committed || !bytes) return committed === bytes;
    return committed.length === bytes.length && committed.every((byte, at) => byte === bytes[at]);
  }

  /** Files that it lacks do not count, since git leaves them alone. */
  async isIn(files: Files): Promise<boolean> {
    const { suite, sizes } = this;
    for (const [path, bytes] of files)
      if (!(await this.has(path, bytes)) && sizes.get(path) !== undefined) return false;
    return sizes.get(filesBeside(suite).suite) !== undefined;
  }

  /** Its suite, with the ids that `folder` gives the same items. Nothing if it cannot be read. */
  async read(files: Files, base: Draft, folder: Folder): Promise<Draft | undefined> {
    const { server, suite, commit } = this;
    const committed = new Map<string, Uint8Array>();
    for (const path of files.keys()) {
      const bytes = await unlessRefused(server.readCommitted(suite, path, commit));
      if (bytes) committed.set(path, bytes);
    }
    const opened = await unlessRefused(openFolder(suite, committed, base, folder.disk));
    if (!opened) return undefined;
    const { disk, renamed } = opened;
    disk.apply(renaming(disk, new Map([...renamed].map(([id, to]) => [to, id]))));
    disk.apply(renaming(disk, folder.renamed));
    return disk;
  }
}

/** A commit can be gone, or hold a broken suite, and neither may stop the link. */
function unlessRefused<Result>(work: Promise<Result>): Promise<Result | undefined> {
  return work.catch((error: unknown) => {
    if (error instanceof Problem && !(error instanceof FolderOffline)) return undefined;
    throw error;
  });
}
