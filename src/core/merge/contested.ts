// What a side has done since the base that a deletion on the other side would take with it.
import type { Draft } from '#core/model/draft';
import { isSame } from '#core/model/entries';
import { questionsOf } from '#core/model/labels/questions';
import { mainVariant, variantsOf } from '#core/model/variants';
import { counted } from '#core/model/wording';
import { criterionKind, questionKind, variantKind, type Item, type ItemKind } from './item-kinds';
import { sharedSetup } from './shared-setup';
import type { MergeSide } from './sides';
import { holder, holdersOf, slotLine, slotsOf, valueOf, type Holder } from './slots';
import { mergeSides, otherSide, three, type Three } from './three-way';

const editsShown = 5;

/** The cells or answers that it has written there. */
export function editsIn(held: readonly Holder[], own: Draft, base: Draft): string[] {
  const lines: string[] = [];
  let count = 0;
  own.cases.forEach((testCase, row) => {
    for (const slot of slotsOf(testCase)) {
      if (!holdersOf(slot).some((each) => held.includes(each))) continue;
      if (isSame(valueOf(testCase, slot), valueOf(base.case(testCase.id), slot))) continue;
      if (++count <= editsShown) lines.push(`Row ${row + 1}, ${slotLine(testCase, slot, own)}`);
    }
  });
  return count > editsShown ? [...lines, `and ${counted(count - editsShown, 'more edit')}`] : lines;
}

/** The items of a kind that have come to need a column or a variant, or whose own deletion is contested. */
export function dependants<Shared extends Item>(
  kind: ItemKind<Shared>,
  needed: Holder,
  drafts: Three<Draft>,
  side: MergeSide,
): Shared[] {
  const lists = three((party) => kind.listIn(sharedSetup(drafts[party])));
  return lists[side].filter((item) => {
    if (!kind.needs(item, drafts[side]).includes(needed)) return false;
    const [base, other] = [lists.base, lists[otherSide(side)]].map((list) =>
      list.find(({ id }) => id === item.id),
    );
    if (!base || !kind.needs(base, drafts.base).includes(needed)) return true;
    return !other && (isEdited(base, item) || workOn(kind.noun, drafts, side, item.id).length > 0);
  });
}

/** A move is no edit. */
export const isEdited = (before: Item, after: Item): boolean =>
  !isSame({ ...before, order: '' }, { ...after, order: '' });

function uses(needed: Holder, drafts: Three<Draft>, side: MergeSide): string[] {
  const lines = <Shared extends Item>(kind: ItemKind<Shared>): string[] =>
    dependants(kind, needed, drafts, side).map(
      (each) => `Used by the ${kind.noun.toLowerCase()} “${kind.nameOf(each)}”`,
    );
  return [...lines(criterionKind), ...lines(variantKind), ...lines(questionKind)];
}

/** As lines, besides edits of the item itself. */
export function workOn(
  noun: ItemKind<Item>['noun'],
  drafts: Three<Draft>,
  side: MergeSide,
  id: string,
): string[] {
  if (noun === 'Column') return workOnColumn(drafts, side, id);
  if (noun === 'Variant') return workOnVariant(drafts, side, id);
  return noun === 'Question' ? editsIn([holder('question', id)], drafts[side], drafts.base) : [];
}

function workOnColumn(drafts: Three<Draft>, side: MergeSide, id: string): string[] {
  const [own, held] = [drafts[side], holder('column', id)];
  const isFetched = own.column(id)?.retrieval?.dynamic;
  return [...uses(held, drafts, side), ...(isFetched ? [] : editsIn([held], own, drafts.base))];
}

function workOnVariant(drafts: Three<Draft>, side: MergeSide, id: string): string[] {
  const { base, [side]: own } = drafts;
  const [wasMain, isMain] = [base, own].map(({ settings }) => mainVariant(settings).id === id);
  const listed = three((party) =>
    variantsOf(sharedSetup(drafts[party]).settings).map((each) => each.id),
  );
  const isDeleted = (each: string): boolean =>
    listed.base.includes(each) && mergeSides.some((it) => !listed[it].includes(each));
  const isLast = [...listed.disk, ...listed.sheet].every(isDeleted);
  const preferences = questionsOf(own.settings).flatMap((each) =>
    each.about === 'pair' && each.between.includes(id) ? holder('question', each.id) : [],
  );
  const held = holder('variant', id);
  return [
    ...(isLast || (isMain && !wasMain) ? ['The main variant'] : []),
    ...uses(held, drafts, side),
    ...editsIn([held, ...preferences], own, base),
  ];
}
