import type { Case, Column } from '../dataset';
import { firstOf } from '../lists/sequence';
import { previewOf } from './preview';

const sampleSize = 20;
const searched = 500;

/** Whether at least half of the column's first filled cells are conversations. */
export function holdsConversations({ id }: Pick<Column, 'id'>, cases: Iterable<Case>): boolean {
  const sample = firstOf(cases, searched)
    .filter(({ cells }) => cells[id])
    .slice(0, sampleSize);
  return (
    sample.length > 0 && 2 * sample.filter((each) => previewOf(each, id)).length >= sample.length
  );
}
