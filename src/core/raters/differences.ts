import { comparable, isSameText } from '#core/commands/incoming/incoming';
import { winnerOf } from '#core/merge/three-way';
import { caseFields, caseFieldsWhere, fieldText } from '#core/model/case-fields';
import { assignCaseField, type Assignment } from '#core/model/change';
import { cellOf, type Case, type Column, type ColumnId, type VariantId } from '#core/model/dataset';
import { failureModeOf } from '#core/model/labels/failure-label';
import { fingerprint } from '#core/model/fingerprint';

/** One thing that the file would change. With no ancestor, what the file leaves empty is none. */
export interface Difference {
  readonly field: string;
  /** Whose output it is about. Its assignments are for that variant's draft. */
  readonly variant?: VariantId;
  /** As the file's ancestor has it. */
  readonly base?: string;
  readonly mine: string;
  readonly theirs: string;
  /** Taking it would lose something, so it is the user's choice. */
  readonly isConflict: boolean;
  /** The sheet's is known to be newer. */
  readonly isOlder?: boolean;
  /** For an answer that comes in: who has answered otherwise, and what. Both are kept. */
  readonly dissent?: string;
  readonly assignments: readonly Assignment[];
}

export function hasTwoOutputs(mine: Case, theirs: Case): boolean {
  return !!mine.output?.text && !!theirs.output?.text && mine.output.text !== theirs.output.text;
}

/** My case with their output if it has none, as it is after the merge on either side. */
export function filled(mine: Case, theirs: Case): Case {
  return mine.output?.text || !theirs.output?.text ? mine : { ...mine, output: theirs.output };
}

type Texts = Pick<Difference, 'base' | 'mine' | 'theirs'>;

/** With no base, both sides count as having begun from a blank. */
function compared(field: string, texts: Texts, assignment: Assignment): Difference[] {
  const { base = '', mine, theirs } = texts;
  if (theirs === mine || theirs === base) return [];
  const winner = winnerOf(comparable(base), comparable(theirs), comparable(mine));
  if (winner !== 'disk' && winner !== 'conflict') return [];
  return [{ field, ...texts, isConflict: winner === 'conflict', assignments: [assignment] }];
}

const isCompared = ({ inMerge }: (typeof caseFields)['id']): boolean => typeof inMerge === 'object';
const sharedFields = caseFieldsWhere((roles) => isCompared(roles) && !roles.ofVariant);
const variantFields = caseFieldsWhere((roles) => isCompared(roles) && roles.ofVariant);

function fieldDifferences(
  mine: Case,
  theirs: Case,
  fields: readonly (keyof Case)[],
  base?: Case,
): Difference[] {
  return fields.flatMap((field) => {
    const { comparedAs } = caseFields[field].inMerge as { comparedAs: string };
    const assignment = {
      to: 'caseField',
      id: mine.id,
      field,
      before: mine[field],
      after: theirs[field],
    };
    const texts = {
      ...(base && { base: fieldText(base, field) }),
      mine: fieldText(mine, field),
      theirs: fieldText(theirs, field),
    };
    return compared(comparedAs, texts, assignment as Assignment);
  });
}

/** The case in the file's ancestor, and what the file is able to clear of it. */
interface Earlier {
  readonly base: Case;
  readonly columnsInFile: ReadonlySet<ColumnId>;
  readonly hasMarks: boolean;
}

/** In what all variants share. The cases use the sheet's column ids. */
export function dataDifferences(
  mine: Case,
  theirs: Case,
  columns: readonly Column[],
  earlier?: Earlier,
): Difference[] {
  const cells = columns.flatMap(({ id: column, name }) => {
    const [before, after] = [mine.cells[column], theirs.cells[column]];
    if (before === after || (!after && !earlier?.columnsInFile.has(column))) return [];
    const base = earlier && { base: cellOf(earlier.base, column) };
    const texts = { ...base, mine: before ?? '', theirs: after ?? '' };
    return compared(name, texts, { to: 'cell', id: mine.id, column, before, after });
  });
  const marked = earlier?.hasMarks ? earlier.base : undefined;
  return cells.concat(fieldDifferences(mine, theirs, sharedFields, marked));
}

/** Both cases are projected on one variant. */
export function outputDifferences(mine: Case, theirs: Case): Difference[] {
  return fieldDifferences(mine, theirs, variantFields).concat(labelDifferences(mine, theirs));
}

/** A failure mode comes in as a label of the output that it described. */
function labelDifferences(mine: Case, theirs: Case): Difference[] {
  const [own = '', other] = [failureModeOf(filled(mine, theirs)), failureModeOf(theirs)];
  const isOfOtherOutput = hasTwoOutputs(mine, theirs);
  if (!other || (!isOfOtherOutput && isSameText(own, other))) return [];
  const text = theirs.output?.text || mine.output?.text;
  const assignments = [
    ...assignCaseField(mine, 'failureMode', other),
    ...assignCaseField(mine, 'failureModeFor', text ? fingerprint(text) : undefined),
  ];
  if (assignments.length === 0) return [];
  const isConflict = isOfOtherOutput ? !!mine.failureMode : own !== '';
  return [{ field: 'failure_mode', mine: own, theirs: other, isConflict, assignments }];
}

export function splitDifferences(mine: Case, isHeldOut: boolean): Difference[] {
  if (!!mine.holdout === isHeldOut) return [];
  const [own, other] = isHeldOut ? ['dev', 'holdout'] : ['holdout', 'dev'];
  const assignments = assignCaseField(mine, 'holdout', isHeldOut || undefined);
  return [{ field: 'case_split', mine: own, theirs: other, isConflict: false, assignments }];
}
