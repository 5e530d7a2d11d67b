import { deleteCases } from '#core/commands/cases';
import { columnRemoval } from '#core/commands/columns';
import type { Assignment } from '#core/model/change';
import type { VariantId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { questionWith, type Question } from '#core/model/labels/questions';
import { atOnce } from '#core/model/lists/steps';
import { variantAssigned, variantWith } from '#core/model/variants';
import type { OpenField } from './typing';

/** Another tab, or a link, changed a field that was being typed in, or took away its place. */
export interface Interruption {
  readonly field: OpenField;
  readonly cause:
    | 'case deleted'
    | 'column deleted'
    | 'column hidden'
    | 'message deleted'
    | 'question deleted'
    | 'variant deleted'
    | 'text changed'
    | 'output changed'
    | 'branch changed';
  /** The text that is stored now, if the field still has its place; or the output that has changed. */
  readonly stored?: string;
  readonly removal: readonly Assignment[];
  /** Gives the removal where it is not known yet, with code that the first load lacks. */
  readonly findRemoval?: () => Promise<readonly Assignment[]>;
}

/** `changes` are the other tab's, and `draft` already has them. */
export function interruptionOf(
  field: OpenField,
  draft: Draft,
  changes: readonly Assignment[],
): Interruption | undefined {
  if (field.isMessageGone?.(field.text)) return { field, cause: 'message deleted', removal: [] };
  const { row, column } = field;
  const isCaseGone = row !== undefined && !draft.case(row);
  const isColumnGone = column !== undefined && !draft.column(column);
  const removal = changes.filter((each) => {
    if (each.to === 'case') return isCaseGone && each.id === row && !each.after;
    if (each.to === 'column') return isColumnGone && each.id === column && !each.after;
    if (each.to === 'cell') return isColumnGone && each.column === column && !each.after;
    const hides = each.to === 'columnField' && each.field === 'hidden' && !each.before;
    return hides && each.id === column && draft.column(column)?.hidden;
  });
  if (removal.length === 0) return undefined;
  const cause = isCaseGone ? 'case deleted' : isColumnGone ? 'column deleted' : 'column hidden';
  return { field, cause, removal };
}

/** What a field's text is about, besides its case. */
interface Subject {
  readonly variant?: VariantId;
  readonly question?: Question;
}

/** For an answer or feedback. With `earlier`, the dataset was read anew and `changes` say nothing. */
export function lossOfSubject(
  field: OpenField,
  { variant, question }: Subject,
  draft: Draft,
  changes: readonly Assignment[],
  earlier?: Draft,
): Interruption | undefined {
  const isVariantGone = !!variant && !variantWith(draft.settings, variant);
  const gone = question && !questionWith(draft.settings, question.id) ? question : undefined;
  if (!isVariantGone && !gone) {
    const removal = changes.filter(
      (each) =>
        (each.to === 'variant' || each.to === 'question') &&
        (each.id === variant || each.id === question?.id) &&
        each.after?.hidden &&
        !each.before?.hidden,
    );
    // Feedback is typed in the inspector, which shows what is hidden too.
    return question && removal.length > 0 ? { field, cause: 'column hidden', removal } : undefined;
  }
  const removal = changes.filter((each) => {
    if (each.after) return false;
    if (each.to === 'variant' || each.to === 'question')
      return each.id === gone?.id || (isVariantGone && each.id === variant);
    const isItsAnswer = each.to === 'answer' && each.question === gone?.id;
    return isItsAnswer || (isVariantGone && variantAssigned(each) === variant);
  });
  const findRemoval =
    earlier &&
    (async (): Promise<Assignment[]> => {
      const { deleteVariant } = await import('#core/commands/variants');
      const { deleteQuestion } = await import('#core/commands/questions');
      return [
        ...(gone ? atOnce(deleteQuestion(earlier, gone)).assignments : []),
        ...(isVariantGone
          ? earlier.editIn(variant, (own) => atOnce(deleteVariant(own))).assignments
          : []),
      ];
    });
  return { field, cause: gone ? 'question deleted' : 'variant deleted', removal, findRemoval };
}

/** Stands in for the other tab's changes where they are not known, as the dataset was read anew. */
export function possibleRemovals({ row, column: id }: OpenField, earlier: Draft): Assignment[] {
  const column = earlier.column(id ?? '');
  const ofCase = deleteCases(earlier, [row ?? '']).assignments;
  if (!column) return [...ofCase];
  const hiding = { to: 'columnField', id: column.id, field: 'hidden' } as const;
  const hidden = { ...hiding, before: column.hidden, after: true };
  return [...atOnce(columnRemoval(earlier, column)), hidden, ...ofCase];
}
