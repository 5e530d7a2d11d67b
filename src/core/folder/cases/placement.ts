import type { CaseId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { byOrder } from '#core/model/lists/order';
import type { Piece, RecordList } from './record-list';

/**
 * For each touched case that is new or out of its order, the index of the piece that it is to follow.
 * They come in their order. The cases that were not touched stay, and are taken to be in theirs.
 */
export function placeCases(
  list: RecordList,
  after: Draft,
  touched: ReadonlySet<CaseId>,
): Map<CaseId, number> {
  const { pieces } = list;
  const nextAnchor = anchorFinder(pieces, touched);
  const firstCase = pieces.findIndex(({ id }) => id !== undefined);
  const places = new Map<CaseId, number>();
  let previous = (firstCase === -1 ? pieces.length : firstCase) - 1;
  for (const testCase of after.casesWith([...touched]).sort(byOrder)) {
    let [low, high] = [previous + 1, pieces.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      const anchor = nextAnchor(middle);
      const other = anchor < high && after.case(pieces[anchor]?.id as CaseId);
      if (other && byOrder(other, testCase) < 0) low = anchor + 1;
      else high = middle;
    }
    const index = list.withId(testCase.id)?.index ?? 0;
    const isInPlace = index >= low && index < nextAnchor(low);
    previous = isInPlace ? index : low - 1;
    if (!isInPlace) places.set(testCase.id, previous);
  }
  return places;
}

/** Finds the first untouched case from an index on, or the end. It walks no stretch twice. */
function anchorFinder(
  pieces: readonly Piece[],
  touched: ReadonlySet<CaseId>,
): (from: number) => number {
  const found = new Map<number, number>();
  return (from) => {
    let at = from;
    for (; at < pieces.length && !found.has(at); at++) {
      const { id } = pieces[at] as Piece;
      if (id !== undefined && !touched.has(id)) break;
    }
    const anchor = found.get(at) ?? at;
    for (let passed = from; passed < at; passed++) found.set(passed, anchor);
    return anchor;
  };
}
