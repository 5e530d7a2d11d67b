// This member's overwritten edits of evals. They are kept until dismissed, though the team's
// document forgets one at the next edit of its place.
import { liveQuery } from 'dexie';
import type { OverwrittenEvalEdit } from '#core/sharing/evals/overwritten';
import { database } from '../../database';

type Noted = OverwrittenEvalEdit & { readonly isDismissed?: boolean };

const key = 'overwritten eval edits';

async function read(datasetId: string): Promise<readonly Noted[]> {
  const note = await database.shareNotes.get([datasetId, key]);
  return (note?.value as Noted[] | undefined) ?? [];
}

/** Within a transaction on the notes. */
export async function noteOverwritten(
  datasetId: string,
  edits: readonly OverwrittenEvalEdit[],
): Promise<void> {
  const known = await read(datasetId);
  const news = edits.filter((edit) => !known.some((each) => each.key === edit.key));
  if (news.length > 0)
    await database.shareNotes.put({ datasetId, key, value: [...known, ...news] });
}

export function dismissOverwritten(datasetId: string, edit: string): Promise<void> {
  return database.transaction('rw', database.shareNotes, async () => {
    const value = (await read(datasetId)).map((each) =>
      each.key === edit ? { ...each, isDismissed: true } : each,
    );
    await database.shareNotes.put({ datasetId, key, value });
  });
}

/** Returns a function that stops. */
export function watchOverwritten(
  datasetId: string,
  listener: (edits: readonly OverwrittenEvalEdit[]) => void,
): () => void {
  const subscription = liveQuery(() => read(datasetId)).subscribe({
    next: (edits) => listener(edits.filter(({ isDismissed }) => !isDismissed)),
    // Storage that cannot be read has a banner of its own.
    error: () => undefined,
  });
  return () => subscription.unsubscribe();
}
