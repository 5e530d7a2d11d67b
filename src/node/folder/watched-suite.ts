import { utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { filesBeside } from '#core/folder/layout';
import { messageOf } from '#core/model/problem';
import { removeStaleDrafts, writeFiles } from '../write-file';
import { statsOf } from './bounds';
import { ByStamp, fineTickMs, stampOf } from './by-stamp';
import { readContents, type Contents } from './contents';
import { lookAt, signatureOf, type Look } from './look';
import { isSameFile, renameAll } from './renames';
import type { Suites } from './suites';

export interface Settled extends Look {
  readonly contents: ReadonlyMap<string, Contents>;
  readonly problem?: string;
}

export interface Replacement {
  readonly path: string;
  readonly real: string;
  readonly contents: Contents;
}

/** How long files must stay the same to be believed. */
const quietMs = 60;
/** The same, when they look like the middle of a save or a checkout. */
const suspectMs = 400;
/** After this, what has not settled is reported as a problem. */
const patienceMs = 1500;

/** A suite's files, and their bytes as last read or written. */
export class WatchedSuite {
  readonly #kept = new ByStamp<Contents>();
  #last?: Look;

  constructor(
    readonly suites: Suites,
    readonly key: string,
  ) {}

  look(): Look {
    return lookAt(this.suites, this.key);
  }

  #quietNeeded({ head, files }: Look): number {
    if (head.busy) return patienceMs;
    const isEmptied = [...(this.#last?.files ?? [])].some(
      ([path, { stats }]) => stats.size > 0n && !files.get(path)?.stats.size,
    );
    const hasMoved = this.#last && this.#last.head.branch !== head.branch;
    if (isEmptied && !hasMoved) return suspectMs;
    const sinceIndex = Math.max(0, Date.now() - (head.indexedAt ?? 0));
    return Math.max(quietMs, suspectMs - sinceIndex);
  }

  async #read(look: Look): Promise<Settled> {
    const contents = new Map<string, Contents>();
    const refused = new Map(look.refused);
    for (const [path, { real, stats }] of look.files) {
      await readContents(this.#kept, real, stats).then(
        (read) => contents.set(path, read),
        (error: unknown) => refused.set(path, messageOf(error)),
      );
    }
    // The cases can be edited without the baseline.
    const [, refusal] =
      [...refused].find(([path]) => path !== filesBeside(this.key).baseline) ?? [];
    return { ...look, contents, problem: look.head.busy ?? refusal };
  }

  /** At once if nothing has happened, and otherwise when the files and git have come to rest. */
  async settled(): Promise<Settled> {
    const start = performance.now();
    let look = this.look();
    let [signature, since] = [signatureOf(look), start];
    if (!this.#last) await this.#sweep(look);
    for (;;) {
      const now = performance.now();
      const isAsLast = this.#last && signatureOf(this.#last) === signature;
      if (isAsLast || now - since >= this.#quietNeeded(look)) {
        const read = await this.#read(look);
        const after = this.look();
        if (signatureOf(after) === signature) {
          this.#last = after;
          return { ...read, head: after.head };
        }
      } else await sleep(quietMs / 3);
      look = this.look();
      if (signatureOf(look) === signature) continue;
      [signature, since] = [signatureOf(look), performance.now()];
      if (since - start < patienceMs) continue;
      const problem = look.head.busy ?? 'Another program keeps changing the suite’s files.';
      return { ...look, contents: new Map(), problem };
    }
  }

  async #sweep({ files, refused }: Look): Promise<void> {
    const folders = [...files.values()].map(({ real }) => dirname(real));
    const { answers } = filesBeside(this.key);
    if (files.size > 0 && !refused.has(answers)) folders.push(join(dirname(this.key), answers));
    for (const folder of new Set(folders)) await removeStaleDrafts(folder);
  }

  /** `check` runs right before the first file is replaced, and may throw. */
  async replace(files: readonly Replacement[], check: (look: Look) => void): Promise<void> {
    const chunked = files.map(({ real, contents }) => ({ path: real, chunks: contents.pieces }));
    const { moves, before, at } = await writeFiles(chunked, (drafted) => {
      const at = Date.now();
      // Dated a tick ago, a file shows any later change in its time, and need not be read back.
      const date = new Date(at - 2 * fineTickMs);
      const moves = drafted.map(({ draft, file }) => {
        utimesSync(draft, date, date);
        return { draft, file, old: statsOf(file), fresh: statsOf(draft) };
      });
      const before = this.look();
      check(before);
      renameAll(moves);
      return { moves, before, at };
    });
    const expected = new Map([...before.files.values()].map(({ real, stats }) => [real, stats]));
    for (const [index, { real, contents }] of files.entries()) {
      const stats = statsOf(real);
      if (!stats || !isSameFile(stats, moves[index]?.fresh)) continue;
      this.#kept.set(real, stats, at, contents);
      expected.set(real, stats);
    }
    const after = this.look();
    const isOurs = [...after.files.values()].every(
      ({ real, stats }) => stampOf(expected.get(real)) === stampOf(stats),
    );
    const isWhole = [...before.files.keys()].every((path) => after.files.has(path));
    if (isOurs && isWhole && !after.head.busy && after.head.branch === before.head.branch)
      this.#last = after;
  }
}
