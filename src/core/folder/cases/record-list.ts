import type { CaseId } from '#core/model/dataset';
import { byteLength } from '../byte-length';
import type { Splice } from '../protocol';

/** A stretch of a file: a record, or all that comes before the first. */
export interface Piece {
  readonly text: string;
  /** What parts it from the next. The last piece's is the end of the file. */
  readonly gap: string;
  /** Unset for a header, or a record that holds no case. */
  readonly id?: CaseId;
}

interface PlacedPiece extends Piece {
  readonly index: number;
}

interface HeldPiece extends Piece {
  index: number;
}

/** What takes the place of the piece at each index. */
export type Replacements = Map<number, Piece[]>;

/** A file as pieces whose sizes are known, so that a change costs no pass over its text. */
export class RecordList {
  private readonly held: HeldPiece[] = [];
  /** In bytes. */
  private readonly sizes: number[] = [];
  private readonly byId = new Map<CaseId, HeldPiece>();

  /** `separator` goes between records where the file shows none yet. */
  constructor(
    pieces: readonly Piece[],
    private readonly separator: string,
  ) {
    for (const piece of pieces) this.hold(piece);
  }

  get pieces(): readonly PlacedPiece[] {
    return this.held;
  }

  get caseCount(): number {
    return this.byId.size;
  }

  withId(id: CaseId): PlacedPiece | undefined {
    return this.byId.get(id);
  }

  /**
   * What stands in the place of each case that a later text of the file spells otherwise. Where
   * such a record ends is a guess. Nothing if there are more than `most`, or anything else differs.
   */
  rewrittenIn(later: string, most: number): Map<CaseId, string> | undefined {
    const records = new Map<CaseId, string>();
    let at = 0;
    const holds = (text: string, start: number): boolean =>
      later.slice(start, start + text.length) === text;
    for (const { text, gap, id, index } of this.held) {
      let end = at + text.length;
      const next = this.held[index + 1];
      const isEnd = next || end + gap.length === later.length;
      if (!isEnd || !holds(text, at) || !holds(gap, end)) {
        end = next ? later.indexOf(gap + next.text.charAt(0), at) : later.length - gap.length;
        if (id === undefined || end <= at || !holds(gap, end) || records.size === most) return;
        // A slice would keep the whole text alive.
        records.set(id, structuredClone(later.slice(at, end)));
      }
      at = end + gap.length;
    }
    return records;
  }

  /**
   * Sets the gaps, so that the file ends as it did and no blank line goes with a deleted record.
   * Pieces that change place or are new come with no gap.
   */
  mendGaps(replacements: Replacements): void {
    const last = this.held.length - 1;
    const at = (index: number): Piece[] => replacements.get(index) ?? [this.held[index] as Piece];
    const setLastGap = (index: number, choose: (gap: string) => string): void => {
      const piece = at(index).at(-1) as Piece;
      replacements.set(index, at(index).with(-1, { ...piece, gap: choose(piece.gap) }));
    };
    let kept = 0;
    let previous = -1;
    for (const index of [...replacements.keys()].sort((a, b) => a - b)) {
      if (index > previous + 1) kept = index - 1;
      previous = index;
      const { gap } = this.held[index] as Piece;
      const own = index === last || gap === '' ? this.separator : gap;
      const pieces = at(index).map((piece, place) => {
        const isInPlace = place === 0 && piece.gap === gap;
        if (!isInPlace) return { ...piece, gap: this.separator };
        return index === last ? { ...piece, gap: own } : piece;
      });
      replacements.set(index, pieces);
      if (pieces.length > 0) kept = index;
      else if (kept > 0 && lineEnds(own) > lineEnds(this.separator))
        setLastGap(kept, (other) => (lineEnds(own) > lineEnds(other) ? own : other));
    }
    if (previous === last) setLastGap(kept, () => (this.held[last] as Piece).gap);
  }

  /** The first pieces as they would be, up to a number of cases. Nothing if they are as they were, unless `always`. */
  changedStart(replacements: Replacements, cases: number, always: boolean): string | undefined {
    const pieces: Piece[] = [];
    let isChanged = always;
    let count = 0;
    let index = 0;
    for (; index < this.held.length && count < cases; index++) {
      isChanged ||= replacements.has(index);
      for (const piece of replacements.get(index) ?? [this.held[index] as Piece]) {
        pieces.push(piece);
        if (piece.id !== undefined) count++;
      }
    }
    const last = pieces.pop();
    if (!isChanged || !last) return undefined;
    return joined(pieces) + last.text + (this.held.at(-1) as Piece).gap;
  }

  replace(replacements: Replacements): Splice[] {
    const indexes = [...replacements.keys()].sort((a, b) => a - b);
    const splices: Splice[] = [];
    let [summed, start] = [0, 0];
    for (const index of indexes) {
      const old = this.held[index] as Piece;
      while (summed < index) start += this.sizes[summed++] as number;
      const splice = spliceBetween(joined([old]), joined(replacements.get(index) ?? []), start);
      if (splice) splices.push(splice);
      if (old.id !== undefined) this.byId.delete(old.id);
    }
    // Up to the first change in their number, the pieces keep their indexes.
    const shifted =
      indexes.find((index) => replacements.get(index)?.length !== 1) ?? this.held.length;
    const [rest, sizes] = [this.held.splice(shifted), this.sizes.splice(shifted)];
    for (const index of indexes)
      if (index < shifted) this.hold(replacements.get(index)?.[0] as Piece, index);
    let next = indexes.indexOf(shifted);
    rest.forEach((piece, offset) => {
      if (indexes[next] === shifted + offset) {
        for (const each of replacements.get(indexes[next++] as number) ?? []) this.hold(each);
      } else {
        piece.index = this.held.push(piece) - 1;
        this.sizes.push(sizes[offset] as number);
      }
    });
    return splices;
  }

  private hold({ text, gap, id }: Piece, index = this.held.length): void {
    const piece = { text, gap, id, index };
    this.held[index] = piece;
    this.sizes[index] = byteLength(text) + byteLength(gap);
    if (id !== undefined) this.byId.set(id, piece);
  }
}

const lineEnds = (gap: string): number => gap.split('\n').length - 1;

const joined = (pieces: readonly Piece[]): string =>
  pieces.map(({ text, gap }) => text + gap).join('');

const splitsCharacter = (text: string, at: number): boolean =>
  (text.codePointAt(at - 1) ?? 0) > 0xffff;

function spliceBetween(before: string, after: string, start: number): Splice | undefined {
  if (before === after) return undefined;
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  if (splitsCharacter(before, head)) head--;
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  if (splitsCharacter(before, before.length - tail)) tail--;
  return {
    start: start + byteLength(before.slice(0, head)),
    end: start + byteLength(before.slice(0, before.length - tail)),
    text: after.slice(head, after.length - tail),
  };
}
