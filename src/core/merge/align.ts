import type { Assignment } from '#core/model/change';
import type { CaseId, DatasetContent, Ordered, Settings } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { newId } from '#core/model/ids';
import { questionsOf } from '#core/model/labels/questions';
import { firstVariant, mainVariant, variantsOf, variantWith } from '#core/model/variants';
import { matchCases } from './align-cases';
import { ordersFor } from './align-order';
import { matchSetup } from './align-setup';
import type { Aligned, IdKind } from './sides';
import { caseWithIds, criterionWithIds, idIn, settingsWithIds } from './with-ids';

type Find = (draft: Draft, id: string) => Ordered | undefined;
type Reorder = <Item extends Ordered>(items: readonly Item[], find: Find) => Item[];

const byId = <Item extends Ordered>(items: readonly Item[]): Record<string, Item> =>
  Object.fromEntries(items.map((each) => [each.id, each]));

/** A suite has its main variant first wherever it stands in the sheet, and no name for an only one. */
function withVariantsPlaced(
  settings: Settings,
  isNamed: boolean,
  known: readonly Draft[],
  reorder: Reorder,
): Settings {
  const main = mainVariant(settings);
  const before = known.map((draft) => variantWith(draft.settings, main.id)).find((each) => each);
  const rest = variantsOf(settings).filter((each) => !before || each !== main);
  const placed = reorder(rest, (draft, id) => variantWith(draft.settings, id));
  if (before)
    placed.push({ ...main, order: before.order, name: isNamed ? main.name : before.name });
  const [unlisted] = variantsOf({});
  if (isNamed || main.id !== firstVariant || before?.name !== unlisted?.name)
    return { ...settings, variants: byId(placed) };
  const { variants, mainVariant: pointer, ...alone } = settings;
  return before?.order === unlisted?.order ? alone : { ...alone, variants: byId(placed) };
}

/**
 * A dataset that was just read from files, with the ids and order keys that its parts have in the
 * base, or else in the sheet. A case in `renamed` has its new id: apply `renaming` to both first.
 */
export function align(read: DatasetContent, ids: IdKind, base: Draft, sheet: Draft): Aligned {
  const known = [base, sheet].filter(({ columns, caseCount }) => columns.length + caseCount > 0);
  if (known.length === 0) return { content: read, renamed: new Map() };
  const reorder: Reorder = (items, find) => {
    const orderIn = (draft: Draft) => (id: string) =>
      known.includes(draft) ? find(draft, id)?.order : undefined;
    const orders = ordersFor(
      items.map(({ id }) => id),
      orderIn(base),
      orderIn(sheet),
    );
    return items.map((each, at) => ({ ...each, order: orders[at] as string }));
  };

  const newIds = matchSetup(read, base, sheet);
  let settings = withVariantsPlaced(
    settingsWithIds(read.settings, newIds),
    !!read.settings.variants,
    known,
    reorder,
  );
  if (settings.questions) {
    const questions = reorder(questionsOf(settings), (draft, id) => draft.settings.questions?.[id]);
    settings = { ...settings, questions: byId(questions) };
  }
  const content = {
    settings,
    columns: reorder(
      read.columns.map((each) => ({ ...each, id: idIn(newIds.columns, each.id) })),
      (draft, id) => draft.column(id),
    ),
    criteria: reorder(
      read.criteria.map((each) => criterionWithIds(each, newIds)),
      (draft, id) => draft.criterion(id),
    ),
    cases: read.cases.map((each) => caseWithIds(each, read.settings, newIds)),
  };

  const matches = matchCases(content, ids, base, sheet);
  const renamed = new Map<CaseId, CaseId>();
  const formerIds = new Map<CaseId, CaseId>();
  const cases = content.cases.map((each) => {
    const isTaken = (): boolean => !!(base.case(each.id) ?? sheet.case(each.id));
    const id = matches.get(each) ?? (isTaken() ? newId() : each.id);
    if (id === each.id) return each;
    if (ids !== 'case_id') return { ...each, id };
    renamed.set(id, each.id);
    formerIds.set(each.id, id);
    return each;
  });
  return {
    content: { ...content, cases: reorder(cases, (draft, id) => draft.case(idIn(formerIds, id))) },
    renamed,
  };
}

/** Moves each case that the draft has to its new id, with all its fields. */
export function renaming(draft: Draft, renamed: ReadonlyMap<CaseId, CaseId>): Assignment[] {
  return [...renamed].flatMap(([id, to]): Assignment[] => {
    const before = draft.case(id);
    if (!before || draft.case(to)) return [];
    return [
      { to: 'case', id, before },
      { to: 'case', id: to, after: { ...before, id: to } },
    ];
  });
}
