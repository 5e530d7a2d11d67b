import { isHeld } from '#core/model/lists/sequence';
import type { Shelf } from '#core/report/spool';
import type { SuiteDataset } from '#core/report/suite-dataset';
import { ScratchFile } from './scratch-file';

/** About 25,000 cases with five criteria. */
const roomInMemory = 20_000_000;

/** For the command, whose end frees it. */
export function shelfFor({ cases }: SuiteDataset): Shelf {
  const file = new ScratchFile('the results');
  // One for all blocks, since the collector is slow to free buffers.
  let buffer = Buffer.alloc(0);
  const bufferOf = (size: number): Buffer =>
    (buffer.length < size ? (buffer = Buffer.allocUnsafe(2 * size)) : buffer).subarray(0, size);
  return {
    // A text that was cut from a part of a large file would keep the whole part in memory.
    room: isHeld(cases) ? roomInMemory : 0,
    put(text) {
      const start = file.size;
      const size = bufferOf(3 * text.length).write(text);
      file.append(bufferOf(size));
      return () => file.read(bufferOf(size), start).toString();
    },
  };
}
