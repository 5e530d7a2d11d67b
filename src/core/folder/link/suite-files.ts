import { filesBeside } from '../layout';
import type { FolderServer, FolderState } from '../protocol';

function versionsRead(suite: string, { versions }: FolderState): [string, string][] {
  const { baseline } = filesBeside(suite);
  return Object.entries(versions).filter(([path]) => path !== baseline);
}

/** The same for as long as the files that a link reads are. */
export function filesKey(suite: string, state: FolderState): string {
  return JSON.stringify(versionsRead(suite, state).sort());
}

export function pathsChanged(suite: string, from: FolderState, to: FolderState): string[] {
  const either = new Map([...versionsRead(suite, from), ...versionsRead(suite, to)]);
  return [...either.keys()].filter((path) => from.versions[path] !== to.versions[path]);
}

/** A suite's files but its baseline. Each is fetched again only when it has changed. */
export class SuiteFiles {
  private known = new Map<string, { version: string; bytes: Uint8Array }>();

  constructor(private readonly server: FolderServer) {}

  async read(suite: string, state: FolderState): Promise<Map<string, Uint8Array>> {
    const files = await Promise.all(
      versionsRead(suite, state).map(async ([path, version]) => {
        const known = this.known.get(path);
        if (known?.version === version) return [path, known] as const;
        return [path, { version, bytes: await this.server.read(suite, path, version) }] as const;
      }),
    );
    this.known = new Map(files);
    return new Map(files.map(([path, { bytes }]) => [path, bytes]));
  }
}
