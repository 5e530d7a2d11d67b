import { readFileSync, type BigIntStats } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, dirname, join, resolve } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { filesBeside } from '#core/folder/layout';
import { FolderOffline, type ServedSuite } from '#core/folder/protocol';
import { Problem } from '#core/model/problem';
import { causeOf } from '../files';
import { confined, isInside, locate, pathFrom } from './bounds';
import { ByStamp } from './by-stamp';
import { git } from './git';
import { repositoryOf } from './git-head';
import { hasSuiteEnding, outlineIfSuite, outlineOf, type Outline } from './outline';

const sliceMs = 10;
const isSkipped = (name: string): boolean => name === '.git' || name === 'node_modules';

async function ignoredIn(folder: string): Promise<Set<string>> {
  if (!repositoryOf(folder)) return new Set();
  const words = ['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory'];
  const listed = await git(folder, words).catch(() => '');
  const folders = listed
    .toString()
    .split('\0')
    .filter((path) => path.endsWith('/'));
  return new Set(folders.map((path) => resolve(folder, path)));
}

/** Links to folders are not followed: what they lead to is found anyway, or is outside. */
async function eachCandidate(
  folder: string,
  visit: (path: string) => Promise<void>,
  inherited?: ReadonlySet<string>,
): Promise<void> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
  const isTop = !inherited || entries.some(({ name }) => name === '.git');
  const ignored = isTop ? await ignoredIn(folder) : inherited;
  for (const entry of entries) {
    if (!entry.isDirectory()) {
      if (hasSuiteEnding(entry.name)) await visit(join(folder, entry.name));
    } else if (!isSkipped(entry.name) && !ignored.has(join(folder, entry.name))) {
      await eachCandidate(join(folder, entry.name), visit, ignored);
    }
  }
}

/** Which files of the served folder are suites, and what each says. */
export class Suites {
  readonly #outlines = new ByStamp<Outline | false>();
  /** What was a suite stays one, however an editor or a merge breaks it. */
  readonly #known = new Set<string>();
  #hasSearched = false;

  constructor(
    readonly root: string,
    /** The key of the one suite that is served, if only one is. */
    readonly only?: string,
  ) {}

  checkServes(key: string): void {
    const isPlain = (): boolean => {
      try {
        return confined(this.root, this.root, dirname(key)) === dirname(key);
      } catch {
        return false;
      }
    };
    const isHere = key === resolve(key) && isInside(this.root, key) && hasSuiteEnding(key);
    if (isHere && (this.only ?? key) === key && isPlain()) return;
    throw new FolderOffline(`This server serves ${this.only ?? this.root}, and not ${key}.`);
  }

  isKnown(key: string): boolean {
    return this.#known.has(key);
  }

  /** Throws why there is no such suite now. */
  outline(key: string): Outline {
    const name = pathFrom(this.root, key);
    const { real, stats } = locate(this.root, this.root, name);
    if (!stats) throw new Problem(`${name} is missing. Is it on another branch, or has it moved?`);
    const outline = this.#outlines.remember(key, stats, () => this.#read(key, real, stats));
    if (!outline) throw new Problem(`${name} is not a suite: it should have version and cases.`);
    this.#known.add(key);
    return outline;
  }

  #read(key: string, real: string, { size }: BigIntStats): Outline | false {
    const read = (): string => readFileSync(real, 'utf8');
    try {
      if (this.isKnown(key)) return outlineOf(read());
      return outlineIfSuite(key, Number(size), read) ?? false;
    } catch (error) {
      throw new Problem(`Cannot read ${pathFrom(this.root, key)}: ${causeOf(error)}.`);
    }
  }

  #outlineIfAny(key: string): Outline | undefined {
    try {
      return this.outline(key);
    } catch (error) {
      if (error instanceof Problem) return undefined;
      throw error;
    }
  }

  describe(key: string): ServedSuite {
    const stem = filesBeside(key).suite.replace(/\.\w+$/, '');
    const byPlace = stem.toLowerCase() === 'suite' ? basename(dirname(key)) : stem;
    return { key, path: pathFrom(this.root, key), name: this.outline(key).name || byPlace };
  }

  async search(): Promise<ServedSuite[]> {
    const found: ServedSuite[] = [];
    let paused = performance.now();
    const visit = async (key: string): Promise<void> => {
      if (this.#outlineIfAny(key)) found.push(this.describe(key));
      // Polls and writes go on during a long search.
      if (performance.now() - paused < sliceMs) return;
      await setImmediate();
      paused = performance.now();
    };
    if (this.only) await visit(this.only);
    else await eachCandidate(this.root, visit);
    this.#hasSearched = true;
    return found.sort((a, b) => (a.path < b.path ? -1 : 1));
  }

  /** Those that have been met, as they are now. A write cannot wait for a new search. */
  async met(): Promise<Map<string, Outline>> {
    if (!this.#hasSearched) await this.search();
    const outlines = new Map<string, Outline>();
    for (const key of this.#known) {
      const outline = this.#outlineIfAny(key);
      if (outline) outlines.set(key, outline);
    }
    return outlines;
  }
}
