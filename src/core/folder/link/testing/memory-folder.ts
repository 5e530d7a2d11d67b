import { Problem } from '#core/model/problem';
import { FolderChanged, FolderOffline, type FileWrite, type FolderState } from '../../protocol';

export const suiteKey = '/repository/suite.yaml';
export type Files = Record<string, string>;

function edited(text: string, { change }: FileWrite): string {
  if ('text' in change) return change.text;
  let bytes = Buffer.from(text);
  for (const { start, end, text } of change.toReversed())
    bytes = Buffer.concat([bytes.subarray(0, start), Buffer.from(text), bytes.subarray(end)]);
  return bytes.toString();
}

/** A served suite in a repository whose every change is committed at once. Its texts are its versions. */
export class MemoryFolder {
  branch = 'main';
  commit = 'c0';
  problem: string | undefined;
  isServed = true;
  writes = 0;
  readonly branches: Record<string, Files>;

  constructor(files: Files) {
    this.branches = { main: { ...files } };
  }

  get files(): Files {
    return this.branches[this.branch];
  }

  switchTo(branch: string) {
    this.branches[branch] ??= { ...this.files };
    this.branch = branch;
  }

  replace(path: string, text: string | RegExp, replacement: string) {
    const next = this.files[path].replace(text, () => replacement);
    if (next === this.files[path]) throw new Error(`${path} lacks ${text}`);
    this.files[path] = next;
  }

  private now(): FolderState {
    if (!this.isServed) throw new FolderOffline('No folder is served.');
    const { branch, commit, problem } = this;
    return { branch, commit, problem, versions: { ...this.files }, allowsCommands: false };
  }

  async state() {
    return this.now();
  }

  async read(_: string, path: string, version: string) {
    if (this.now().versions[path] !== version) throw new FolderChanged(`${path} has changed.`);
    return new TextEncoder().encode(version);
  }

  /** As a test sets them. Until then, no commit has the suite. */
  committed: Files = {};

  private readonly earlier: Record<string, Files> = {};

  commitFiles() {
    this.earlier[this.commit] = this.committed;
    this.commit += '+';
    this.committed = { ...this.files };
  }

  async readCommitted(_: string, path: string, commit: string) {
    const files = this.earlier[commit] ?? this.committed;
    return path in files ? new TextEncoder().encode(files[path]) : undefined;
  }

  async write(_: string, expected: FolderState, files: readonly FileWrite[]) {
    if (JSON.stringify(this.now()) !== JSON.stringify(expected))
      throw new FolderChanged('Changed.');
    if (this.refusal) throw new Problem(this.refusal);
    for (const file of files) this.files[file.path] = edited(this.files[file.path] ?? '', file);
    this.writes++;
    return this.now();
  }

  refusal: string | undefined;
}
