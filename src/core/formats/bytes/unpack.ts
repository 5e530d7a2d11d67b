import { Gunzip, ZipPassThrough } from 'fflate';
import { unpackingBudget } from './file-size';
import { damaged } from '../import-options';

/** Deflate packs a thousand to one at best, so a step unpacks to 16 MB at most. */
const step = 16 * 1024;

export function pushInSteps(
  bytes: Uint8Array,
  stream: { push: (chunk: Uint8Array, isLast: boolean) => void },
): void {
  for (let at = 0; at < bytes.length; at += step)
    stream.push(bytes.subarray(at, at + step), at + step >= bytes.length);
}

export async function gunzip(bytes: Uint8Array): Promise<Uint8Array> {
  const spend = unpackingBudget();
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  for await (const chunk of gunzipped([bytes])) {
    spend(chunk.length);
    chunks.push(chunk);
  }
  return new Uint8Array(await new Blob(chunks).arrayBuffer());
}

/** A member's checksum is read once the next one's header is, and that can be 64 kB long. */
const lookBack = 8 * step;

/** A gzip file's content. One that was appended to has several members, and all are read. */
export async function* gunzipped(
  packed: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
): AsyncGenerator<Uint8Array<ArrayBuffer>> {
  const ready: Uint8Array<ArrayBuffer>[] = [];
  const recent: { start: number; bytes: Uint8Array }[] = [];
  let read = 0;
  let checksum = new Checksum();
  const stream = new Gunzip((chunk) => {
    checksum.add(chunk);
    ready.push(chunk);
  });
  const byteAt = (at: number): number => {
    const { start = 0, bytes } = recent.findLast(({ start }) => start <= at) ?? {};
    return bytes?.[at - start] ?? 0;
  };
  const endMember = (end: number): void => {
    if (end < 8) throw new Error('it is cut short');
    const stated = [5, 6, 7, 8].reduce((sum, back) => (sum << 8) | byteAt(end - back), 0);
    if (checksum.finish() !== stated) throw new Error('its checksum is wrong');
    checksum = new Checksum();
  };
  stream.onmember = endMember;
  const push = (bytes: Uint8Array, isLast: boolean): void => {
    while ((recent[1]?.start ?? read) < read - lookBack) recent.shift();
    recent.push({ start: read, bytes });
    read += bytes.length;
    try {
      stream.push(bytes, isLast);
      if (isLast) endMember(read);
    } catch (error) {
      throw damaged('gzip file', error);
    }
  };
  let waiting: Uint8Array | undefined;
  for await (const bytes of packed) {
    for (let at = 0; at < bytes.length; at += step) {
      if (waiting) push(waiting, false);
      waiting = bytes.subarray(at, at + step);
      yield* ready.splice(0);
    }
  }
  push(waiting ?? new Uint8Array(), true);
  yield* ready;
}

/** fflate's `Gunzip` does not compare checksums, and only its zip entries give one out. */
class Checksum {
  private readonly entry = Object.assign(new ZipPassThrough(''), { ondata: () => undefined });

  add(chunk: Uint8Array): void {
    this.entry.push(chunk);
  }

  finish(): number {
    this.entry.push(new Uint8Array(), true);
    return this.entry.crc | 0;
  }
}
