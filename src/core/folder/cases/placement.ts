import type { Case, CaseId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { byOrder } from '#core/model/order';
import type { PlacedPiece, RecordList } from './record-list';

/**
 * For each touched case that is new or out of its order, the index of the piece that it is to follow.
 * They come in their order. The cases that were not touched stay, and are taken to be in theirs.
 */
export function placeCases(
  list: RecordList,
  after: Draft,
  touched: ReadonlySet<CaseId>,
): Map<CaseId, number> {
  const isTouched = new Uint8Array(list.pieces.length);
  for (const id of touched) isTouched[list.withId(id)?.index ?? 0] = 1;
  const anchors = list.pieces.filter(({ id, index }) => id !== undefined && !isTouched[index]);
  const firstCase = list.pieces.findIndex(({ id }) => id !== undefined);
  const places = new Map<CaseId, number>();
  let previous = (firstCase === -1 ? list.pieces.length : firstCase) - 1;
  for (const testCase of after.casesWith([...touched]).sort(byOrder)) {
    const next = countBefore(anchors, testCase, after);
    previous = Math.max(previous, anchors[next - 1]?.index ?? 0);
    const index = list.withId(testCase.id)?.index ?? 0;
    if (index > previous && index < (anchors[next]?.index ?? Infinity)) previous = index;
    else places.set(testCase.id, previous);
  }
  return places;
}

function countBefore(anchors: readonly PlacedPiece[], testCase: Case, after: Draft): number {
  let [low, high] = [0, anchors.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    const other = after.case(anchors[middle]?.id as CaseId) as Case;
    if (byOrder(other, testCase) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}
