import type {
  Case,
  CaseId,
  Column,
  ColumnId,
  Criterion,
  CriterionId,
  RaterId,
  Rating,
  Settings,
  Variant,
  VariantId,
} from './dataset';
import type { Answer, Question, QuestionId } from './labels/questions';

/** A missing side means that the value is unset, or that the item does not exist. */
interface Values<Value> {
  readonly before?: Value;
  readonly after?: Value;
}

type FieldValues<Item, Field extends keyof Item> = {
  [Name in Field]-?: { readonly field: Name } & Values<Item[Name]>;
}[Field];

type AnswerField = 'outputAnswers' | 'caseAnswers';
type Projection = 'variant' | 'others';

export type SettingField = Exclude<keyof Settings, Projection | 'variants' | 'questions'>;
export type CaseField = Exclude<keyof Case, Projection | AnswerField | 'id' | 'cells' | 'ratings'>;
export type ColumnField = Exclude<keyof Column, 'id'>;
type CriterionField = Exclude<keyof Criterion, 'id'>;

/** As narrow as possible, so that two tabs editing one row do not overwrite each other. */
export type Assignment = Target & {
  /** Whose value it is. Unset, that of the draft that it is applied to: in the journal, the first. */
  readonly variant?: VariantId;
};

type Target =
  | ({ readonly to: 'setting' } & FieldValues<Settings, SettingField>)
  | ({ readonly to: 'variant'; readonly id: VariantId } & Values<Variant>)
  | ({ readonly to: 'question'; readonly id: QuestionId } & Values<Question>)
  | ({ readonly to: 'column'; readonly id: ColumnId } & Values<Column>)
  | ({ readonly to: 'columnField'; readonly id: ColumnId } & FieldValues<Column, ColumnField>)
  | ({ readonly to: 'criterion'; readonly id: CriterionId } & Values<Criterion>)
  | ({ readonly to: 'criterionField'; readonly id: CriterionId } & FieldValues<
      Criterion,
      CriterionField
    >)
  | ({ readonly to: 'case'; readonly id: CaseId } & Values<Case>)
  | ({ readonly to: 'caseField'; readonly id: CaseId } & FieldValues<Case, CaseField>)
  | ({ readonly to: 'cell'; readonly id: CaseId; readonly column: ColumnId } & Values<string>)
  | ({ readonly to: 'rating'; readonly id: CaseId; readonly rater: RaterId } & Values<Rating>)
  | ({
      readonly to: 'answer';
      readonly id: CaseId;
      readonly field: AnswerField;
      readonly question: QuestionId;
      readonly rater: RaterId;
    } & Values<Answer>);

/** What a command returns: one undo step. The label completes "Undo …". */
export interface Edit {
  readonly label: string;
  readonly assignments: readonly Assignment[];
}

/** More assignments than this would hold up the page, and are applied in steps. */
export const mostAtOnce = 5000;

/** An edit as the journal holds it. */
export interface Change extends Edit {
  readonly id: string;
  readonly author: RaterId;
  readonly time: number;
  /**
   * From a link. After a change of branch, which `ends` undo, no earlier step may be taken back. What
   * a file made of an edit, such as an id for a new case, `joins` that edit's step.
   */
  readonly undo?: 'ends' | 'joins';
}

type OfCase = Assignment & { readonly to: 'case' | 'caseField' | 'cell' | 'rating' | 'answer' };

/** Any other is to the setup. */
export function isOfCase(each: Assignment): each is OfCase {
  const { to } = each;
  return to === 'cell' || to === 'caseField' || to === 'case' || to === 'rating' || to === 'answer';
}

export const toSetup = ({ assignments }: Edit): Assignment[] =>
  assignments.filter((each) => !isOfCase(each));

export type CellAssignment = Assignment & { readonly to: 'cell' };

export function areCellsOfOneCase(one: Assignment, other: Assignment | undefined): boolean {
  return one.to === 'cell' && other?.to === 'cell' && one.id === other.id;
}

/** Joins edits that were each made from the same draft and touch different things. */
export function joinEdits(label: string, edits: readonly Edit[]): Edit {
  return { label, assignments: edits.flatMap((edit) => edit.assignments) };
}

export function reversed(each: Assignment): Assignment {
  return { ...each, before: each.after, after: each.before } as Assignment;
}

export function inverseOf(assignments: readonly Assignment[]): Assignment[] {
  return assignments.map(reversed).reverse();
}

/** Assigns a field of a case, or nothing if it already has that value. */
export function assignCaseField<Field extends CaseField>(
  testCase: Case,
  field: Field,
  after: Case[Field],
): Assignment[] {
  const before = testCase[field];
  if (before === after) return [];
  return [{ to: 'caseField', id: testCase.id, field, before, after } as Assignment];
}
