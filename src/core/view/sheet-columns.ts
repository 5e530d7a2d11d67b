import type { Column, Criterion, Settings, Setup, Variant, VariantId } from '#core/model/dataset';
import { titleOf } from '#core/model/names';
import { questionsOf, type Question } from '#core/model/labels/questions';
import { keyIn, mainVariant, variantsOf } from '#core/model/variants';
import type { LabelFirst } from './context';

export const outputColumn = 'output';
export const ratingColumn = 'output_rating';

type Content =
  | { readonly kind: 'data'; readonly column: Column }
  | { readonly kind: 'output' | 'rating' }
  | { readonly kind: 'criterion'; readonly criterion: Criterion }
  | { readonly kind: 'question'; readonly question: Question };

export type SheetColumn = Content & {
  /** What the cursor and a sort know it by. */
  readonly key: string;
  /** Its `data-column`: plain in the main variant, and `VARIANT.NAME` in the others. */
  readonly name: string;
  /** What people see and hear of it. Among several variants it begins with the name of its own. */
  readonly title: string;
  /** Whose group it is in. Unset for a column that they all share. */
  readonly variant?: VariantId;
};

/** A draft, or what is on screen of one. */
export type SheetShape = Setup & { readonly labelFirst?: LabelFirst };

/** The data columns on screen, from left to right. */
export function shownColumns(columns: readonly Column[]): Column[] {
  const shown = columns.filter(({ hidden }) => !hidden);
  return [...shown.filter(({ pinned }) => pinned), ...shown.filter(({ pinned }) => !pinned)];
}

/** Never empty: two tabs may each hide one of the last two, or the last one shown may be deleted. */
export function shownVariants(settings: Settings): readonly Variant[] {
  const shown = variantsOf(settings).filter(({ hidden }) => !hidden);
  return shown.length > 0 ? shown : [mainVariant(settings)];
}

function dataColumn(column: Column): SheetColumn {
  return { kind: 'data', column, key: column.id, name: column.name, title: titleOf(column) };
}

/** Less the data, and with the hidden ones. */
function computedColumns({ settings, criteria, labelFirst }: SheetShape): SheetColumn[] {
  const named = (content: Content, key: string, name = key): SheetColumn => {
    return { ...content, key, name, title: name };
  };
  const questions = (isInGroup: boolean): SheetColumn[] =>
    questionsOf(settings)
      .filter(({ about }) => (about === 'output') === isInGroup)
      .filter(({ about }) => about === 'case' || labelFirst !== 'expected')
      .map((question) => named({ kind: 'question', question }, question.id, question.name));
  const group = [
    named({ kind: 'output' }, outputColumn),
    named({ kind: 'rating' }, ratingColumn),
    ...criteria.map((criterion) =>
      named({ kind: 'criterion', criterion }, criterion.id, criterion.config.name),
    ),
    ...questions(true),
  ];
  const groups = variantsOf(settings).flatMap((variant, _, all) =>
    group.map(({ key, name, ...column }) => ({
      ...column,
      variant: variant.id,
      key: keyIn(key, variant.id),
      name: variant === mainVariant(settings) ? name : `${variant.name}.${name}`,
      title: all.length > 1 ? `${variant.name} ${name}` : name,
    })),
  );
  return [...groups, ...questions(false)];
}

function listColumns(shape: SheetShape): SheetColumn[] {
  const variants = shownVariants(shape.settings).map(({ id }) => id);
  const computed = computedColumns(shape).filter(
    (each) =>
      (!each.variant || variants.includes(each.variant)) &&
      !(each.kind === 'question' && each.question.hidden),
  );
  return [...shownColumns(shape.columns).map(dataColumn), ...computed];
}

const lists = new WeakMap<object, { from: unknown[]; list: readonly SheetColumn[] }>();

/**
 * Every column that the cursor can be in, from left to right: the data, a group for each variant,
 * and the questions that belong to none. The same array until one of them changes.
 */
export function sheetColumns(shape: SheetShape): readonly SheetColumn[] {
  const { settings, columns, criteria, labelFirst } = shape;
  const from = [columns, settings.variants, settings.mainVariant, settings.questions, labelFirst];
  const known = lists.get(criteria);
  if (known?.from.every((part, place) => part === from[place])) return known.list;
  const list = listColumns(shape);
  lists.set(criteria, { from, list });
  return list;
}

/** A hidden one too. */
export function columnWith(shape: SheetShape, key: string): SheetColumn | undefined {
  const shown = sheetColumns(shape).find((each) => each.key === key);
  if (shown) return shown;
  const hidden = shape.columns.find(({ id }) => id === key);
  return hidden ? dataColumn(hidden) : computedColumns(shape).find((each) => each.key === key);
}
