import { caseFieldsWhere } from '#core/model/case-fields';
import type { Assignment } from '#core/model/change';
import type { Frozen } from './model';

const layout = new Set([
  'width',
  'hidden',
  'pinned',
  'outputWidth',
  'rowLines',
  'dimensions',
  'inputs',
  'expectedColumn',
]);
const setup = new Set([
  'prompt',
  'request',
  'models',
  'outputSource',
  'config',
  'versions',
  ...caseFieldsWhere(({ inVersion }) => inVersion),
]);

function isAllowed({ kind }: Frozen, assignment: Assignment): boolean {
  const field = 'field' in assignment ? assignment.field : '';
  // “For CI” edits the gate in a run too, and no result depends on it.
  if (field === 'gate') return true;
  if (layout.has(field) || (field === 'order' && assignment.to === 'columnField')) return true;
  return kind === 'version' && (assignment.to === 'criterion' || setup.has(field));
}

/** Why the user cannot make this edit in a frozen sheet. Its layout can always be changed. */
export function objectionToEdit(
  frozen: Frozen,
  assignments: readonly Assignment[],
): string | undefined {
  if (assignments.every((assignment) => isAllowed(frozen, assignment))) return undefined;
  return frozen.kind === 'run'
    ? 'A run is read-only. Edit and rate cases in the dataset.'
    : 'These cases are a snapshot. Edit and rate them in the dataset.';
}
