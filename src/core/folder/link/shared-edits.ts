import type { Assignment } from '#core/model/change';

const sharedFields: Partial<Record<Assignment['to'], readonly string[]>> = {
  caseField: ['order', 'quoted', 'holdout', 'mustPass'],
  columnField: ['name', 'header', 'json', 'retrieval'],
  criterionField: ['order', 'config'],
};

/** False for what a folder never holds, such as a width or a run's output. */
export function mayBeShared(each: Assignment): boolean {
  return !('field' in each) || (sharedFields[each.to]?.includes(each.field) ?? true);
}

/** Whether it is the file of cases that would have to take it. */
export function changesCaseFile(each: Assignment): boolean {
  if (each.to === 'columnField') return each.field === 'name' || each.field === 'header';
  return ['case', 'caseField', 'cell', 'column'].includes(each.to) && mayBeShared(each);
}
