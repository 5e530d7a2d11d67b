// What the app and `goldsheet serve FOLDER` agree on. A suite is known by its key, and its files by
// their paths from its own folder, with forward slashes.
import type { Output } from '#core/model/dataset';
import { Problem } from '#core/model/problem';

export interface ServedSuite {
  /** Its real, absolute path, so that two clones served on one port are never confused. */
  readonly key: string;
  /** From the served folder. */
  readonly path: string;
  readonly name: string;
}

export interface ServedFolder {
  readonly path: string;
  readonly suites: readonly ServedSuite[];
}

export interface FolderState {
  /** Unset outside git. With no branch checked out, it names the commit. */
  readonly branch?: string;
  readonly commit?: string;
  /** Changes with a pull or a checkout, which may have changed the application too. */
  readonly checkout?: string;
  /** Why the files are not to be trusted now, as during a rebase. */
  readonly problem?: string;
  /** For each of the suite's files that exists, a token that changes when its bytes do. */
  readonly versions: Readonly<Record<string, string>>;
  readonly allowsCommands: boolean;
  /** The folder or the suite that `serve` was given, for starting it again. */
  readonly served?: string;
  /** The suite's path from the top of its repository, with forward slashes. Unset outside git. */
  readonly pathInRepository?: string;
}

/** Replaces bytes `start` to `end` with the text, as UTF-8. */
export interface Splice {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** Splices are in order, and count from the file as it was read. A new file starts empty. */
export interface FileWrite {
  readonly path: string;
  readonly change: readonly Splice[] | { readonly text: string };
}

/** The folder is no longer in the state that a call expected. Nothing was written. */
export class FolderChanged extends Problem {}

/** No server answered, or it does not serve this suite. A write may or may not have been made. */
export class FolderOffline extends Problem {}

/** Any other refusal is a `Problem` that names its cause. */
export interface FolderServer {
  list(): Promise<ServedFolder>;
  state(suite: string): Promise<FolderState>;
  read(suite: string, path: string, version: string): Promise<Uint8Array>;
  /** Nothing if the commit lacks the file. */
  readCommitted(suite: string, path: string, commit: string): Promise<Uint8Array | undefined>;
  /** All or nothing. It gives `expected` with the versions that it wrote. */
  write(suite: string, expected: FolderState, files: readonly FileWrite[]): Promise<FolderState>;
  /** Makes a suite in a folder, given from the served one. It replaces no file. */
  create(folder: string, files: readonly FileWrite[]): Promise<ServedSuite>;
  /** Runs the command on a case as JSON, if the suite on disk has that very command. */
  runCommand(
    suite: string,
    command: readonly string[],
    input: string,
    signal: AbortSignal,
  ): Promise<Output>;
}
