import { readdirSync, type BigIntStats } from 'node:fs';
import { dirname, posix } from 'node:path';
import { filesBeside } from '#core/folder/layout';
import { Problem } from '#core/model/problem';
import { causeOf } from '../files';
import { confined, locate, statsOf } from './bounds';
import { stampOf } from './by-stamp';
import { headOf, type Head } from './git-head';
import type { Outline } from './outline';
import type { Suites } from './suites';

interface Present {
  readonly real: string;
  readonly stats: BigIntStats;
}

/** A suite at one moment, as `stat` shows it. */
export interface Look {
  readonly head: Head;
  readonly outline?: Outline;
  /** Its own files that exist. */
  readonly files: ReadonlyMap<string, Present>;
  /** Why others of them are not served. */
  readonly refused: ReadonlyMap<string, string>;
}

export function isAnswersFile(key: string, path: string): boolean {
  const name = posix.basename(path);
  // A backslash or a colon would lead elsewhere on Windows, and macOS leaves "._" files about.
  return path === `${filesBeside(key).answers}/${name}` && /^(?!\._)[^\\:]+\.jsonl$/.test(name);
}

export function isOwnFile(key: string, { named }: Outline, path: string): boolean {
  const { suite, baseline } = filesBeside(key);
  return [suite, baseline, ...named].includes(path) || isAnswersFile(key, path);
}

export function answersFiles(root: string, key: string): string[] {
  const { answers } = filesBeside(key);
  const real = confined(root, dirname(key), answers);
  try {
    const names = statsOf(real)?.isDirectory() ? readdirSync(real).sort() : [];
    return names.map((name) => `${answers}/${name}`).filter((path) => isAnswersFile(key, path));
  } catch (error) {
    throw new Problem(`Cannot read ${answers}: ${causeOf(error)}.`);
  }
}

/** It never pauses, so nothing of this process comes between a look and what follows it. */
export function lookAt(suites: Suites, key: string): Look {
  const files = new Map<string, Present>();
  const refused = new Map<string, string>();
  function unlessRefused<Result>(path: string, find: () => Result): Result | undefined {
    try {
      return find();
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      refused.set(path, error.message);
      return undefined;
    }
  }
  const { suite, baseline, answers } = filesBeside(key);
  const outline = unlessRefused(suite, () => suites.outline(key));
  const given = outline && unlessRefused(answers, () => answersFiles(suites.root, key));
  for (const path of outline ? [suite, ...outline.named, ...(given ?? []), baseline] : []) {
    const found = unlessRefused(path, () => locate(suites.root, dirname(key), path));
    if (found?.stats) files.set(path, { real: found.real, stats: found.stats });
  }
  // After the files, so that a checkout which wrote any of them is seen by its lock.
  return { head: headOf(dirname(key)), outline, files, refused };
}

/** Equal for two looks between which nothing happened, but perhaps to `apartFrom`. */
export function signatureOf({ head, files, refused }: Look, apartFrom?: string): string {
  const stamps = [...files].map(([path, { real, stats }]) => [path, real, stampOf(stats)]);
  const watched = [...stamps, ...refused].filter(([path]) => path !== apartFrom);
  return JSON.stringify([head.branch, head.busy, watched]);
}
