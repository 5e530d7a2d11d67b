import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import PQueue from 'p-queue';
import { objectionToCommands } from '#core/folder/commands';
import { filesBeside } from '#core/folder/layout';
import {
  FolderChanged,
  type FileWrite,
  type FolderServer,
  type FolderState,
  type ServedSuite,
} from '#core/folder/protocol';
import type { Output } from '#core/model/dataset';
import { Problem } from '#core/model/problem';
import { defaultConcurrency, defaultTimeoutMs } from '#core/services/services';
import { commandOutput } from '../command-output';
import { behindLinks } from '../write-file';
import { confined, locate, statsOf } from './bounds';
import { committedBytes } from './committed';
import { headOf, repositoryOf } from './git-head';
import { edited, joined } from './contents';
import { answersFiles, isOwnFile, signatureOf } from './look';
import { Suites } from './suites';
import { WatchedSuite, type Settled } from './watched-suite';
import { checkWrite } from './write-rules';

/** The bytes of a suite that no page has asked about for this long are let go. */
const keptMs = 5 * 60_000;

function versionsOf({ contents, refused, files }: Settled, key: string): Record<string, string> {
  const { baseline } = filesBeside(key);
  const versions = [...contents].map(([path, { version }]) => [path, version] as const);
  // It exists, and reading it says why it cannot be had.
  const isWithheld = !contents.has(baseline) && (refused.has(baseline) || files.has(baseline));
  return Object.fromEntries(isWithheld ? [...versions, [baseline, 'withheld']] : versions);
}

/** The suite comes last, so that it never names a file that is not there yet. */
function suiteLast<File extends { path: string }>(key: string, files: readonly File[]): File[] {
  const isSuite = ({ path }: File): number => Number(path === basename(key));
  return files.toSorted((a, b) => isSuite(a) - isSuite(b));
}

const notOwn = (path: string): string => `${path} is not one of the suite’s files.`;

class LocalFolder implements FolderServer {
  readonly #watched = new Map<string, { suite: WatchedSuite; turns: PQueue; usedAt: number }>();
  readonly #writes = new PQueue({ concurrency: 1 });
  readonly #commands = new PQueue({ concurrency: defaultConcurrency });

  constructor(
    readonly suites: Suites,
    readonly allowsCommands: boolean,
  ) {}

  /** One call at a time for each suite, so that none sees half of a write. */
  #withSuite<Result>(key: string, work: (suite: WatchedSuite) => Promise<Result>): Promise<Result> {
    this.suites.checkServes(key);
    const usedAt = performance.now();
    const { suite, turns } = this.#watched.get(key) ?? {
      suite: new WatchedSuite(this.suites, key),
      turns: new PQueue({ concurrency: 1 }),
    };
    this.#watched.set(key, { suite, turns, usedAt });
    for (const [other, each] of this.#watched)
      if (usedAt - each.usedAt > keptMs) this.#watched.delete(other);
    return turns.add(() => work(suite));
  }

  async list(): ReturnType<FolderServer['list']> {
    return { path: this.suites.root, suites: await this.suites.search() };
  }

  async state(key: string): Promise<FolderState> {
    const settled = await this.#withSuite(key, (suite) => suite.settled());
    const { head, problem } = settled;
    const { branch, commit, checkout } = head;
    const versions = versionsOf(settled, key);
    const served = this.suites.only ?? this.suites.root;
    const top = repositoryOf(dirname(key))?.top;
    return {
      branch,
      commit,
      checkout,
      problem,
      versions,
      allowsCommands: this.allowsCommands,
      served,
      pathInRepository: top && relative(top, key).replaceAll(sep, '/'),
    };
  }

  async read(key: string, path: string, version: string): Promise<Uint8Array> {
    const { contents, refused } = await this.#withSuite(key, (suite) => suite.settled());
    const found = contents.get(path);
    if (found?.version === version) return joined(found);
    if (version === 'withheld' || (refused.has(path) && path !== basename(key)))
      throw new Problem(refused.get(path) ?? `Cannot read ${path}.`);
    throw new FolderChanged(found ? `${path} has changed.` : notOwn(path));
  }

  async readCommitted(key: string, path: string, commit: string): Promise<Uint8Array | undefined> {
    this.suites.checkServes(key);
    if (!isOwnFile(key, this.suites.outline(key), path)) throw new Problem(notOwn(path));
    return committedBytes(dirname(key), confined(this.suites.root, dirname(key), path), commit);
  }

  write(key: string, expected: FolderState, files: readonly FileWrite[]): Promise<FolderState> {
    return this.#writes.add(() =>
      this.#withSuite(key, async (suite) => {
        const { baseline } = filesBeside(key);
        const unwatched = files.some(({ path }) => path === baseline) ? undefined : baseline;
        const now = await suite.settled();
        if (now.problem) throw new FolderChanged(now.problem);
        if (now.head.branch !== expected.branch) throw new FolderChanged('The branch has changed.');
        const versions = versionsOf(now, key);
        const changed = Object.keys({ ...versions, ...expected.versions }).find(
          (path) => path !== unwatched && versions[path] !== expected.versions[path],
        );
        if (changed !== undefined) throw new FolderChanged(`${changed} has changed.`);

        const planned = files.map((file) => {
          const { real, stats } = locate(this.suites.root, dirname(key), file.path);
          const before = now.contents.get(file.path);
          if (stats && !before)
            throw new Problem(`${notOwn(file.path)} It exists, and is not replaced.`);
          return { path: file.path, real, isNew: !before, contents: edited(before, file) };
        });
        const outline = await checkWrite(this.suites, key, now.outline, planned);
        await suite.replace(suiteLast(key, planned), (look) => {
          const isTaken = planned.some(({ isNew, real }) => isNew && statsOf(real));
          if (isTaken || signatureOf(look, unwatched) !== signatureOf(now, unwatched))
            throw new FolderChanged('The folder changed while the edit was being written.');
        });
        const written = planned.map(({ path, contents }) => [path, contents.version] as const);
        const all = [...Object.entries(expected.versions), ...written];
        const own = all.filter(([path]) => isOwnFile(key, outline, path));
        return { ...expected, versions: Object.fromEntries(own) };
      }),
    );
  }

  create(folder: string, files: readonly FileWrite[]): Promise<ServedSuite> {
    return this.#writes.add(async () => {
      const { root, only } = this.suites;
      if (only) throw new Problem(`Only ${only} is served. To add a suite, serve its folder.`);
      const place = confined(root, root, folder);
      const taken = (path: string): Problem =>
        new Problem(`${join(folder, path)} exists already. Choose another folder.`);
      const planned = files.map((file) => {
        const { real, stats } = locate(root, place, file.path);
        if (stats) throw taken(file.path);
        return { path: file.path, real, isNew: true, contents: edited(undefined, file) };
      });
      // Under another name, such as package.json, other programs would act on it.
      const key = join(place, 'suite.yaml');
      if (!planned.some(({ path }) => path === basename(key)))
        throw new Problem('There is no suite among the files.');
      // These would become the new suite's, and so the page's to read.
      const { baseline } = filesBeside(key);
      const [beside] = locate(root, place, baseline).stats ? [baseline] : answersFiles(root, key);
      if (beside !== undefined) throw taken(beside);
      await this.suites.search();
      await checkWrite(this.suites, key, undefined, planned);
      await this.#withSuite(key, (suite) =>
        suite.replace(suiteLast(key, planned), ({ head }) => {
          if (head.busy) throw new Problem(head.busy);
          const appeared = planned.find(({ real }) => statsOf(real));
          if (appeared) throw taken(appeared.path);
        }),
      );
      return this.suites.describe(key);
    });
  }

  async runCommand(
    key: string,
    command: readonly string[],
    input: string,
    signal: AbortSignal,
  ): Promise<Output> {
    this.suites.checkServes(key);
    const objection = objectionToCommands(this);
    if (objection) throw new Problem(objection);
    const cancels = new Set<() => void>();
    const cancel = (): void => cancels.forEach((each) => each());
    signal.addEventListener('abort', cancel);
    const start = async (): Promise<Output> => {
      const { commands, fault, timeoutSeconds } = this.suites.outline(key);
      if (fault || !commands.has(JSON.stringify(command)))
        throw new Problem(`${basename(key)} does not have this command now, so it is not run.`);
      const timeoutMs = timeoutSeconds ? Math.ceil(timeoutSeconds * 1000) : defaultTimeoutMs;
      const { checkout } = headOf(dirname(key));
      const output = await commandOutput(command, input, dirname(key), { timeoutMs, cancels });
      return checkout ? { ...output, checkout } : output;
    };
    try {
      return await this.#commands.add(start, { signal });
    } finally {
      signal.removeEventListener('abort', cancel);
    }
  }
}

/** Serves the suites in a folder or, given a suite file, that suite within its folder. */
export function openServedFolder(
  path: string,
  { allowsCommands }: { readonly allowsCommands: boolean },
): FolderServer {
  const stats = statsOf(path);
  if (!stats) throw new Problem(`Cannot serve ${path}: there is no such folder or file.`);
  const root = behindLinks(resolve(stats.isDirectory() ? path : dirname(path)));
  confined(root, root, '.');
  const suites = new Suites(root, stats.isDirectory() ? undefined : join(root, basename(path)));
  if (suites.only) suites.outline(suites.only);
  return new LocalFolder(suites, allowsCommands);
}
