import type { BigIntStats } from 'node:fs';

/** Changes whenever the file does, unless that is within a tick of its last change. */
export function stampOf(stats: BigIntStats | undefined): string {
  return stats ? [stats.ino, stats.size, stats.mtimeNs, stats.ctimeNs].join() : '';
}

/** File times move in steps of up to 16 ms, and of up to 2 s where they have no fraction. */
export const fineTickMs = 20;
const coarseTickMs = 2000;

/** What was worked out from files, for as long as `stat` shows that they are the same. */
export class ByStamp<Value> {
  readonly #entries = new Map<
    string,
    { stamp: string; value: Value; firstSeen: number; isCertain: boolean }
  >();

  /** Nothing if the file has to be read. */
  get(path: string, stats: BigIntStats): Value | undefined {
    const entry = this.#entries.get(path);
    return entry?.isCertain && entry.stamp === stampOf(stats) ? entry.value : undefined;
  }

  /** However the file has changed since. */
  last(path: string): Value | undefined {
    return this.#entries.get(path)?.value;
  }

  /** `readAt` is a time before the file was read. */
  set(path: string, stats: BigIntStats, readAt: number, value: Value): Value {
    const stamp = stampOf(stats);
    const earlier = this.#entries.get(path);
    const firstSeen = earlier?.stamp === stamp ? earlier.firstSeen : readAt;
    const tick = stats.mtimeNs % 1_000_000_000n === 0n ? coarseTickMs : fineTickMs;
    // A file can be dated in the future, and then only its staying the same tells its age.
    const isCertain = readAt - Math.min(Number(stats.mtimeMs), firstSeen) >= tick;
    this.#entries.set(path, { stamp, value, firstSeen, isCertain });
    return value;
  }

  /** For small files, which `read` reads at once. */
  remember(path: string, stats: BigIntStats, read: () => Value): Value {
    return this.get(path, stats) ?? this.set(path, stats, Date.now(), read());
  }
}
