import { hasData } from '#core/prompt/run-plan';
import { stratifiedDraw, type Draw } from '#core/stats/stratified-draw';
import { assignCaseField, type Edit } from '../change';
import type { Draft } from '../draft';

/** The drawn cases become the whole holdout. */
export function drawHoldout({ cases }: Draft, draw: Draw): Edit {
  const drawn = stratifiedDraw(cases.filter(hasData), draw);
  return {
    label: 'draw a holdout',
    assignments: cases.flatMap((each) =>
      assignCaseField(each, 'holdout', drawn.has(each.id) || undefined),
    ),
  };
}
