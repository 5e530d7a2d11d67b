import type { Assignment, Edit } from '#core/model/change';
import type { Draft } from '#core/model/draft';
import { isSame, valueIn, withValue } from '#core/model/entries';
import { catchUp } from '../reading/catch-up';
import type { DocumentSet } from '../format/document-set';
import { answerAt, sheetForm, storedForm, type Fields, type Item } from '../format/fields';
import { readItem } from '../reading/read-item';
import { itemSchemas } from '../format/schemas';
import type { Entry, Rivals } from '../format/shared-document';
import { ownersOf, type Surroundings } from '../reading/surroundings';

/** Whether deleting one of these empties fields of the cases. */
export const holdsValues = (kind: string): boolean =>
  kind === 'column' || kind === 'variant' || kind === 'question';

function belongsTo(owner: Item, { path, cleared }: Entry): boolean {
  if (ownersOf(path).some((each) => isSame(each, owner))) return true;
  return path.at(-1) === 'outputSource' && valueIn(cleared as Fields, ['column']) === owner.id;
}

/** What a column, variant or question held, with the edits that its deleter had not seen. */
function contentsOf(documents: DocumentSet, draft: Draft, owner: Item): Assignment[] {
  const deletion = documents.setup.entries(owner)?.get('')?.[0].change;
  const valueOf = ([first, unseen]: Rivals): unknown => {
    if (first.change === deletion && first.value === undefined)
      return unseen?.value ?? first.cleared;
    // A member's answer comes back by itself, from their own document.
    const rater = answerAt(first.path)?.rater;
    return rater !== undefined && documents.speaksForThemselves(rater) ? undefined : first.value;
  };
  const refill = (item: Item, present: object): Assignment[] => {
    const stored = storedForm(item.kind, present);
    let wanted = stored;
    for (const rivals of documents.holding(item).entries(item)?.values() ?? []) {
      const value = belongsTo(owner, rivals[0]) ? valueOf(rivals) : undefined;
      if (value !== undefined) wanted = withValue(wanted, rivals[0].path, value);
    }
    if (wanted === stored || !itemSchemas[item.kind].safeParse(wanted).success) return [];
    return catchUp(item, present, sheetForm(wanted));
  };
  return refill({ kind: 'settings', id: '' }, draft.settings).concat(
    draft.cases.flatMap((each) => refill({ kind: 'case', id: each.id }, each)),
  );
}

/** For a sheet to perform. It has no assignments if the item is not deleted. */
export function bringBack(
  documents: DocumentSet,
  draft: Draft,
  { kind, id }: Item,
  around?: Surroundings,
): Edit {
  const item = { kind, id };
  const label = `bring back a ${kind}`;
  const { value, deletedBy } = readItem(documents, item, kind === 'case' ? around : undefined);
  if (deletedBy === undefined) return { label, assignments: [] };
  const contents = holdsValues(kind) ? contentsOf(documents, draft, item) : [];
  return { label, assignments: catchUp(item, undefined, value).concat(contents) };
}
