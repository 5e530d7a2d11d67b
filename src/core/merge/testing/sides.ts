import type { DatasetContent, Ordered } from '#core/model/dataset';
import { Draft } from '#core/model/draft';
import { newId } from '#core/model/ids';
import { ordersBetween } from '#core/model/lists/order';
import { questionsOf } from '#core/model/labels/questions';
import { firstVariant, mainVariant, variantsOf } from '#core/model/variants';
import type { IdKind } from '../sides';
import { caseWithIds, criterionWithIds, settingsWithIds } from '../with-ids';

export const emptyDraft = (): Draft =>
  new Draft({ settings: { name: '' }, columns: [], criteria: [], cases: [] });

function placed<Item extends Ordered>(items: readonly Item[]): Item[] {
  const orders = ordersBetween(undefined, undefined, items.length);
  return items.map((each, at) => ({ ...each, order: orders[at]! }));
}

/** As a suite is read: with new ids and order keys, and its main variant as the first. */
export function reread(content: DatasetContent, kind: IdKind): DatasetContent {
  const fresh = (items: readonly Ordered[]) => new Map(items.map(({ id }) => [id, newId()]));
  const ids = {
    columns: fresh(content.columns),
    criteria: fresh(content.criteria),
    questions: fresh(questionsOf(content.settings)),
    variants: fresh(variantsOf(content.settings)).set(
      mainVariant(content.settings).id,
      firstVariant,
    ),
  };
  const { variants, mainVariant: main, ...settings } = settingsWithIds(content.settings, ids);
  const listed = placed(
    variantsOf({ variants }).toSorted((a, b) => Number(b.id === main) - Number(a.id === main)),
  );
  return {
    settings:
      listed.length > 1
        ? { ...settings, variants: Object.fromEntries(listed.map((each) => [each.id, each])) }
        : settings,
    columns: placed(content.columns.map((each) => ({ ...each, id: ids.columns.get(each.id)! }))),
    criteria: placed(content.criteria.map((each) => criterionWithIds(each, ids))),
    cases: placed(
      content.cases.map((each) => ({
        ...caseWithIds(each, content.settings, ids),
        id: kind === 'case_id' ? each.id : newId(),
      })),
    ),
  };
}
