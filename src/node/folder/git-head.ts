// Read from git's own files, since a poll cannot afford a process and git may not be installed.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fingerprint } from '#core/model/fingerprint';
import { statsOf } from './bounds';
import { ByStamp } from './by-stamp';
import { gitLineNow } from './git';

interface Repository {
  /** Of the working tree. */
  readonly top: string;
  /** A worktree has its own HEAD and index, and the refs of its repository. */
  readonly own: string;
  readonly common: string;
}

export interface Head {
  readonly branch?: string;
  readonly commit?: string;
  /** Changes when git may have replaced files, as in a pull or a checkout but not in a commit. */
  readonly checkout?: string;
  /** What git is in the middle of. */
  readonly busy?: string;
  /** When git wrote its index, if HEAD has not moved since. A checkout does so in that order. */
  readonly indexedAt?: number;
}

function lineIn(path: string): string | undefined {
  try {
    return statsOf(path)?.isFile() ? readFileSync(path, 'utf8').trim() : undefined;
  } catch {
    return undefined;
  }
}

export function repositoryOf(folder: string): Repository | undefined {
  const mark = join(folder, '.git');
  const [, pointer = mark] = /^gitdir: (.+)/.exec(lineIn(mark) ?? '') ?? [];
  const own = resolve(folder, pointer);
  if (existsSync(join(own, 'HEAD')))
    return { top: folder, own, common: resolve(own, lineIn(join(own, 'commondir')) ?? '') };
  return dirname(folder) === folder ? undefined : repositoryOf(dirname(folder));
}

const locked = (lock: string): string =>
  `Git is at work on the files. If no git command is running, delete ${lock}.`;
const rebasing = (): string => 'A rebase is under way. Finish or abort it.';
const signsOfWork = {
  'rebase-merge': rebasing,
  'rebase-apply': rebasing,
  BISECT_START: () => 'A bisect is under way. End it with git bisect reset.',
  'index.lock': locked,
  'HEAD.lock': locked,
};

export const isCommit = (text: string): boolean => /^(?:[\da-f]{40}|[\da-f]{64})$/.test(text);

const packedRefs = new ByStamp<Map<string, string>>();

function packedCommit({ common }: Repository, ref: string): string | undefined {
  const path = join(common, 'packed-refs');
  const stats = statsOf(path);
  const read = (): Map<string, string> => {
    const lines = (lineIn(path) ?? '').matchAll(/^([\da-f]+) (refs\/heads\/.+)$/gm);
    return new Map([...lines].map(([, commit = '', name = '']) => [name, commit]));
  };
  return stats && packedRefs.remember(path, stats, read).get(ref);
}

const checkouts = new ByStamp<string>();
/** The reflog's entries for a commit, and for a new branch on the same commit. */
const leavesFiles = /\tcommit(?: \((?:initial|amend)\))?:|^(\w+) \1 [^\t]*\tcheckout:/;

/** Without a reflog, a commit cannot be told from a pull. */
function lastCheckout({ own }: Repository, commit: string | undefined): string | undefined {
  const path = join(own, 'logs', 'HEAD');
  const stats = statsOf(path);
  if (!stats) return commit;
  const read = (): string => {
    const last = lineIn(path)
      ?.split('\n')
      .findLast((entry) => !leavesFiles.test(entry));
    return last ? fingerprint(last).toString(36) : '';
  };
  return checkouts.remember(path, stats, read) || undefined;
}

interface Position {
  readonly ref?: string;
  readonly commit?: string;
  /** The files that are written when it moves. */
  readonly files: readonly string[];
}

function positionInFiles(repository: Repository): Position {
  const file = join(repository.own, 'HEAD');
  const head = lineIn(file) ?? '';
  const [, ref] = /^ref: (.+)/.exec(head) ?? [];
  if (ref === undefined) return { commit: head, files: [file] };
  const loose = join(repository.common, ref);
  return { ref, commit: lineIn(loose) ?? packedCommit(repository, ref), files: [file, loose] };
}

const askedOfGit = new Map<string, Position & { readonly tables: string }>();

/** A reftable is binary, so git is asked, but only when the list of tables has changed. */
function positionInTables({ top, own, common }: Repository): Position {
  const files = [own, common].map((folder) => join(folder, 'reftable', 'tables.list'));
  const tables = files.map(lineIn).join();
  const known = askedOfGit.get(own);
  if (known?.tables === tables) return known;
  const ref = gitLineNow(top, ['symbolic-ref', '-q', 'HEAD']);
  const commit = gitLineNow(top, ['rev-parse', '-q', '--verify', 'HEAD']);
  const position = { ref, commit, files, tables };
  askedOfGit.set(own, position);
  return position;
}

export function headOf(folder: string): Head {
  const repository = repositoryOf(folder);
  if (!repository) return {};
  const { own, common } = repository;
  const hasTables = existsSync(join(common, 'reftable'));
  const {
    ref,
    files,
    commit: found = '',
  } = (hasTables ? positionInTables : positionInFiles)(repository);
  const commit = isCommit(found) ? found : undefined;
  const branch = ref?.replace(/^refs\/heads\//, '') ?? commit;
  const [sign, describe] =
    Object.entries(signsOfWork).find(([name]) => existsSync(join(own, name))) ?? [];
  const unknown = branch ? undefined : `Cannot tell the branch from ${own}. Is git installed?`;
  const timeOf = (path: string): number => Number(statsOf(path)?.mtimeMs ?? 0);
  const indexedAt = timeOf(join(own, 'index'));
  return {
    branch,
    commit,
    checkout: lastCheckout(repository, commit),
    busy: describe?.(join(own, sign ?? '')) ?? unknown,
    indexedAt: files.every((file) => timeOf(file) < indexedAt) ? indexedAt : undefined,
  };
}
