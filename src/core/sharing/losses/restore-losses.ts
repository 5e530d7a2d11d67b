import type { Edit } from '#core/model/change';
import type { Draft } from '#core/model/draft';
import { withValue } from '#core/model/entries';
import { Problem } from '#core/model/problem';
import { gather, stepThrough, type Steps } from '#core/model/lists/steps';
import { catchUp } from '../reading/catch-up';
import { sheetForm, storedForm, type Fields, type Item } from '../format/fields';
import { itemIn, placeText } from './places';
import type { Loss } from '../reading/read-item';
import { itemSchemas } from '../format/schemas';
import { ownersOf } from '../reading/surroundings';

/** Puts overwritten values back, as one step. `draft` is the first variant's. */
export function* restoreLosses(draft: Draft, losses: readonly Loss[]): Steps<Edit> {
  const byItem = new Map<string, { item: Item; present: object; wanted: Fields }>();
  yield* stepThrough(losses, (loss) => {
    const { kind, id, path, value } = loss;
    const present = itemIn(draft, loss);
    if (!present || ownersOf(path).some((owner) => !itemIn(draft, owner)))
      throw new Problem('The place of that edit has been deleted. Bring it back first.');
    const stored = byItem.get(`${kind} ${id}`)?.wanted ?? storedForm(kind, present);
    const wanted = path.length > 0 ? withValue(stored, path, value) : (value as Fields);
    byItem.set(`${kind} ${id}`, { item: { kind, id }, present, wanted });
  });
  const assignments = yield* gather(byItem.values(), ({ item, present, wanted }) => {
    const [issue] = itemSchemas[item.kind].safeParse(wanted).error?.issues ?? [];
    if (!issue) return catchUp(item, present, sheetForm(wanted));
    const place = placeText(draft, { ...item, path: issue.path.map(String) });
    throw new Problem(
      `Your value no longer fits the rest (${place}: ${issue.message}). Copy it instead.`,
    );
  });
  return { label: 'use my value', assignments };
}
