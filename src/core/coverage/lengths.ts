import { userWordsIn } from '#core/model/conversation/as-text';
import { characterCount } from '#core/grading/text';
import type { Row } from './positions';

interface LengthRange {
  readonly from: number;
  readonly to: number;
  readonly positions: readonly number[];
}

export interface Lengths {
  /** From the shortest input to the longest, with the empty ranges between. */
  readonly ranges: readonly LengthRange[];
  readonly landmarks: readonly (LengthRange & { readonly name: string })[];
}

/** 0, 1, 10, 20, 50, 100, 200…: lengths spread over orders of magnitude. */
const edges = [0, 1, ...[1, 2, 3, 4, 5, 6, 7, 8].flatMap((n) => [1, 2, 5].map((m) => m * 10 ** n))];
const landmarks = { Shortest: 0, Median: 0.5, '95th percentile': 0.95, Longest: 1 };

/** In characters as a reader counts them, over all the cells of a row. */
export function measureLengths(
  rows: readonly Row[],
  onProgress?: (share: number) => void,
): Lengths {
  const lengths = rows.map((row, position) => {
    if (position % 2000 === 0) onProgress?.(position / rows.length);
    return row.reduce((sum, cell) => sum + characterCount(userWordsIn(cell).trim()), 0);
  });
  const sorted = Uint32Array.from(lengths).sort();
  const at = (share: number): number =>
    sorted[Math.max(0, Math.ceil(share * rows.length) - 1)] ?? 0;
  const between = (from: number, to: number): LengthRange => {
    const positions: number[] = [];
    lengths.forEach(
      (length, position) => length >= from && length <= to && positions.push(position),
    );
    return { from, to, positions };
  };
  return {
    ranges: edges.flatMap((from, index) => {
      const to = (edges[index + 1] ?? Infinity) - 1;
      return to < at(0) || from > at(1) ? [] : between(from, to);
    }),
    landmarks: Object.entries(landmarks).map(([name, share]) => ({
      name,
      ...between(at(share), at(share)),
    })),
  };
}
