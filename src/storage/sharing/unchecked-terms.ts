// What teammates have changed of the paid work, since this browser's user last agreed to it.
import type { Change } from '#core/model/change';
import { termChangedBy } from '#core/sharing/paid-terms';
import { database } from '../database';

export type Work = 'outputs' | 'grading';
/** By each term, the id of its last change. */
type Terms = Readonly<Record<string, string>>;

const keyOf = (work: Work): string => `unchecked terms of ${work}`;

export async function uncheckedTerms(datasetId: string, work: Work): Promise<Terms> {
  const note = await database.shareNotes.get([datasetId, keyOf(work)]);
  return (note?.value as Terms | undefined) ?? {};
}

/** In the transaction that stores the change, so that no tab has the one without the other. */
export async function noteTerms(datasetId: string, { id, assignments }: Change): Promise<void> {
  for (const work of ['outputs', 'grading'] as const) {
    const terms = assignments.flatMap((each) => termChangedBy(each, work) ?? []);
    if (terms.length === 0) continue;
    const changed = Object.fromEntries(terms.map((term) => [term, id]));
    const value = { ...(await uncheckedTerms(datasetId, work)), ...changed };
    await database.shareNotes.put({ datasetId, key: keyOf(work), value });
  }
}

/** A term that has changed again since it was `shown` stays. Making outputs includes grading. */
export function checkTerms(datasetId: string, work: Work, shown: Terms): Promise<void> {
  return database.transaction('rw', database.shareNotes, async () => {
    for (const each of new Set<Work>([work, 'grading'])) {
      const terms = Object.entries(await uncheckedTerms(datasetId, each));
      const value = Object.fromEntries(terms.filter(([term, change]) => shown[term] !== change));
      await database.shareNotes.put({ datasetId, key: keyOf(each), value });
    }
  });
}
