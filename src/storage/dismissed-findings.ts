// What this browser's user has dismissed from a shared dataset's list of edits not in the sheet.
import { liveQuery } from 'dexie';
import { database } from './database';

const key = 'dismissed findings';

async function read(datasetId: string): Promise<readonly string[]> {
  const note = await database.shareNotes.get([datasetId, key]);
  return (note?.value as string[] | undefined) ?? [];
}

/** It follows other tabs too. Returns a function that stops. */
export function watchDismissed(
  datasetId: string,
  listener: (keys: ReadonlySet<string>) => void,
): () => void {
  const subscription = liveQuery(() => read(datasetId)).subscribe({
    next: (keys) => listener(new Set(keys)),
    // Storage that cannot be read has a banner of its own, and must hide no edit.
    error: () => listener(new Set()),
  });
  return () => subscription.unsubscribe();
}

/** Forgets those that are no longer `present`. */
export function addDismissed(
  datasetId: string,
  keys: readonly string[],
  present: ReadonlySet<string>,
): Promise<void> {
  return database.transaction('rw', database.shareNotes, async () => {
    const value = (await read(datasetId)).filter((each) => present.has(each)).concat(keys);
    await database.shareNotes.put({ datasetId, key, value });
  });
}
