import type { Doc, Map as YMap } from 'yjs';
import { z } from 'zod';
import { blobHash } from './blobs';

/** Stands for the dataset's own sheet, whose id differs between browsers. */
export const ownSheet = '';

const entrySchema = z.object({
  hash: blobHash,
  sheet: z.string(),
  /** What it is about, such as a verdict key. */
  topic: z.string(),
  /** A member's id, as the writer gave it. */
  by: z.string(),
  time: z.number().min(0).max(8.64e15),
});
export type LogEntry = Readonly<z.infer<typeof entrySchema>>;

/** The one order of entries, in every browser. */
export const oldestFirst = (a: LogEntry, b: LogEntry): number =>
  a.time - b.time || Number(a.hash > b.hash) - Number(a.hash < b.hash);

/** A list of blobs in the setup document. Upload a blob before adding it. */
export class BlobLog {
  /** Keys whose values are no entries. */
  readonly strays = new Set<string>();
  private readonly map: YMap<unknown>;
  private readonly byHash = new Map<string, LogEntry>();

  constructor(setup: Doc, name: string, onChange: () => void) {
    this.map = setup.getMap(name);
    for (const key of this.map.keys()) this.read(key);
    this.map.observe(({ keysChanged }) => {
      for (const key of keysChanged as Set<string>) this.read(key);
      onChange();
    });
  }

  get entries(): LogEntry[] {
    return [...this.byHash.values()].sort(oldestFirst);
  }

  /** Later than every entry, even one from a clock that runs ahead. */
  timeAfterAll(now: number): number {
    let next = now;
    for (const { time } of this.byHash.values()) next = Math.max(next, time + 1);
    return Math.min(next, 8.64e15);
  }

  /** Repeating it is harmless, and does not bring back an entry that was dropped. */
  add({ hash, ...rest }: LogEntry): void {
    if (!this.map._map.has(hash)) this.map.set(hash, JSON.stringify(rest));
  }

  drop(hash: string): void {
    this.map.delete(hash);
  }

  /** Yjs keeps a deleted key, though `has` denies it. */
  wasDropped(hash: string): boolean {
    return this.map._map.has(hash) && !this.map.has(hash);
  }

  private read(hash: string): void {
    this.byHash.delete(hash);
    this.strays.delete(hash);
    if (!this.map.has(hash)) return;
    try {
      const body = JSON.parse(this.map.get(hash) as string) as object;
      this.byHash.set(hash, entrySchema.parse({ ...body, hash }));
    } catch {
      this.strays.add(hash);
    }
  }
}
