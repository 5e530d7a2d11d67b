// What follows from an edit in every tab is worked out here too, the same way in every browser.
// Tabs then find nothing left to do, so nothing echoes and nobody needs to write it.
import type { Assignment } from '#core/model/change';
import type { Case, Column, Criterion, Settings, Setup } from '#core/model/dataset';
import { Draft } from '#core/model/draft';
import { atOnce } from '#core/model/lists/steps';
import { followedColumn, withFollowing } from '#core/model/edits/following';
import { renameNamesakes } from '#core/model/edits/namesakes';
import type { DocumentSet } from '../format/document-set';
import { sheetForm, storedForm, type Fields, type Item, type Kind } from '../format/fields';
import { readItem, type Reading } from './read-item';
import { Surroundings } from './surroundings';

export type OnRead = (item: Item, reading: Reading) => void;
type ListedKind = Exclude<Kind, 'settings' | 'case'>;
export const listedKinds: readonly ListedKind[] = ['variant', 'question', 'column', 'criterion'];

export function itemsIn(setup: Setup, kind: ListedKind): readonly { readonly id: string }[] {
  if (kind === 'column') return setup.columns;
  if (kind === 'criterion') return setup.criteria;
  return Object.values<{ id: string }>(setup.settings[`${kind}s`] ?? {});
}

/** An item that the documents have no valid value for stays as `sheet` has it. */
export function readSetup(
  documents: DocumentSet,
  sheet: Setup | undefined,
  onRead?: OnRead,
): Surroundings | undefined {
  const deleters = new Map<string, string>();
  const list = (kind: ListedKind): Fields[] => {
    const known = new Map(sheet && itemsIn(sheet, kind).map((it) => [it.id, storedForm(kind, it)]));
    for (const id of documents.setup.ids(kind)) {
      const reading = readItem(documents, { kind, id });
      onRead?.({ kind, id }, reading);
      if (reading.value) known.set(id, reading.value);
      if (reading.deletedBy === undefined) continue;
      known.delete(id);
      deleters.set(`${kind} ${id}`, reading.deletedBy);
    }
    return [...known.values()];
  };
  const byId = (items: Fields[]): Fields | undefined =>
    items[0] && Object.fromEntries(items.map((each) => [each.id as string, each]));
  const [variants, questions] = [byId(list('variant')), byId(list('question'))];
  const listed = { name: '', ...(variants && { variants }), ...(questions && { questions }) };
  const items = {
    settings: listed as Settings,
    columns: list('column') as unknown as Column[],
    criteria: list('criterion') as unknown as Criterion[],
  };

  const item = { kind: 'settings', id: '' } as const;
  const reading = readItem(documents, item, new Surroundings(items, deleters));
  onRead?.(item, reading);
  if (!reading.value) return undefined;
  const settings = { ...items.settings, ...sheetForm(reading.value) };
  const draft = new Draft({ ...items, settings, cases: [] });
  draft.apply(renameNamesakes(draft).assignments);
  return new Surroundings(draft, deleters);
}

/** Cases with their outputs in step with the columns that those follow. */
export function followed({ settings, columns, criteria }: Setup, cases: readonly Case[]): Draft {
  const draft = new Draft({ settings, columns, criteria, cases });
  const given = (after: Case): Assignment => ({ to: 'case', id: after.id, after });
  if (draft.variants.some(followedColumn)) atOnce(withFollowing(draft, cases.map(given)));
  return draft;
}

/** `read` has the cases that are there, and `gone` the ids of those that were deleted. */
export function readCases(
  documents: DocumentSet,
  ids: Iterable<string>,
  around: Surroundings,
  onRead?: OnRead,
): { read: Draft; gone: Set<string> } {
  const cases: Case[] = [];
  const gone = new Set<string>();
  for (const id of ids) {
    const item = { kind: 'case', id } as const;
    const reading = readItem(documents, item, around);
    onRead?.(item, reading);
    if (reading.deletedBy !== undefined) gone.add(id);
    else if (reading.value) cases.push(reading.value as unknown as Case);
  }
  return { read: followed(around.setup, cases), gone };
}
