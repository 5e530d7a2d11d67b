import { filesBeside } from '../layout';
import type { FolderServer } from '../protocol';

/** Tells files that `git stash` or `git restore` has put back from files that were edited. */
export class LastCommit {
  /** They spare most saves a reading of the commit. Unset for a file that it lacks. */
  private readonly sizes = new Map<string, number | undefined>();

  constructor(
    private readonly server: FolderServer,
    private readonly suite: string,
    readonly commit: string,
  ) {}

  /** Files that it lacks do not count, since git leaves them alone. */
  async isIn(files: ReadonlyMap<string, Uint8Array>): Promise<boolean> {
    const { server, suite, commit, sizes } = this;
    const tracked = [...files].filter(
      ([path]) => !sizes.has(path) || sizes.get(path) !== undefined,
    );
    if (tracked.some(([path, { length }]) => (sizes.get(path) ?? length) !== length)) return false;
    for (const [path, bytes] of tracked) {
      const committed = await server.readCommitted(suite, path, commit);
      sizes.set(path, committed?.length);
      if (!committed) continue;
      if (committed.length !== bytes.length || committed.some((byte, at) => byte !== bytes[at]))
        return false;
    }
    return sizes.get(filesBeside(suite).suite) !== undefined;
  }
}
