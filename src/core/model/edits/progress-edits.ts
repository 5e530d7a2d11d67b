import type { Assignment } from '../change';
import type { Settings } from '../dataset';
import { questionsOf } from '../labels/questions';

/** Whether it could change who has done which case. Most edits of a cell cannot. */
export function bearsOnProgress(each: Assignment, settings: Settings): boolean {
  if (each.to === 'caseField') return !['edited', 'quoted', 'outputOutdated'].includes(each.field);
  // A blank row is not counted.
  if (each.to !== 'cell' || !each.before?.trim() || !each.after?.trim()) return true;
  return questionsOf(settings).some(
    (question) => question.about === 'case' && question.columns.includes(each.column),
  );
}
