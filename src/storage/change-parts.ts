// A change with too many assignments for one task is stored in parts. They count only once a
// journal entry names them, so a kill leaves all of the change or none.
import type { Collection, Table } from 'dexie';
import { mostAtOnce, toSetup, type Assignment, type Change, type Edit } from '#core/model/change';
import { newId } from '#core/model/ids';
import { Problem } from '#core/model/problem';
import { quoted } from '#core/model/wording';
import { database, type Parts } from './database';
import { describeStorageFailure } from './failures';
import { packAssignments, unpackAssignments } from './packing/packed-assignments';
import { isOpenElsewhere } from './presence';

const { changeParts, journal } = database;

const partsOf = (datasetId: string, id: string): Collection =>
  changeParts.where(':id').between([datasetId, id, 0], [datasetId, id, Infinity]);

/** Stores an edit that has yet to be made, a part to a task. If it throws, nothing is left. */
export async function stageParts(
  datasetId: string,
  { label, assignments }: Edit,
  signal: AbortSignal,
  report: (done: number, total: number) => void,
): Promise<Parts> {
  const id = newId();
  let count = 0;
  try {
    let storing: Promise<unknown> | undefined;
    for (const [packed, done] of packAssignments(assignments)) {
      // The browser stores one part while the next is packed.
      await storing;
      signal.throwIfAborted();
      storing = changeParts.add({ datasetId, id, number: count++, packed });
      report(done, assignments.length);
    }
    await storing;
    signal.throwIfAborted();
    return { id, count };
  } catch (error) {
    await dropParts(datasetId, id);
    throw new Problem(`${quoted(label)} was not done. ${describeStorageFailure(error)}`);
  }
}

/** For a worker, which stores the parts in the transaction of their entry. */
export interface PreparedEntry {
  /** What the transaction must have. */
  readonly tables: readonly Table[];
  /** Resolves with the entry's number. */
  add(): Promise<number>;
}

/** Packs beforehand, since tabs' edits wait for as long as a transaction has the journal. */
export function prepareEntry(datasetId: string, change: Change): PreparedEntry {
  if (change.assignments.length <= mostAtOnce)
    return { tables: [journal], add: () => journal.add({ datasetId, change }) };
  const id = newId();
  const records = [...packAssignments(change.assignments)].map(([packed], number) => ({
    datasetId,
    id,
    number,
    packed,
  }));
  const assignments = toSetup(change);
  const parts = { id, count: records.length };
  return {
    tables: [journal, changeParts],
    add: async () => {
      await changeParts.bulkAdd(records);
      return journal.add({ datasetId, change: { ...change, assignments }, parts });
    },
  };
}

/** A part to a task, each of which `visit` is given. Undefined if any has been removed. */
export async function readParts(
  datasetId: string,
  { id, count, without }: Parts,
  visit?: (assignments: readonly Assignment[]) => unknown,
): Promise<Assignment[] | undefined> {
  // Counted first, so that `visit` is not given half of a change whose dataset was erased.
  if ((await partsOf(datasetId, id).count()) < count) return undefined;
  const left = new Set(without);
  const all: Assignment[] = [];
  let place = 0;
  for (let number = 0; number < count; number++) {
    const record = await changeParts.get([datasetId, id, number]);
    if (!record) return undefined;
    const part = unpackAssignments(record.packed).filter(() => !left.has(place++));
    visit?.(part);
    all.push(...part);
  }
  return all;
}

/** What it fails to remove is left for `dropOrphans`. */
export async function dropParts(datasetId: string, id: string): Promise<void> {
  await partsOf(datasetId, id)
    .delete()
    .catch(() => undefined);
}

/** The ids of a dataset's parts, each with the journal entries that name it. */
export async function partsIn(datasetId: string): Promise<[id: string, entries: number[]][]> {
  return withEntries(await idsIn(datasetId));
}

async function idsIn(datasetId: string): Promise<string[]> {
  const keys = await changeParts.where({ datasetId }).primaryKeys();
  return [...new Set(keys.map(([, id]) => id))];
}

function withEntries(ids: readonly string[]): Promise<[string, number[]][]> {
  return Promise.all(
    ids.map(async (id): Promise<[string, number[]]> => [
      id,
      await journal.where({ 'parts.id': id }).primaryKeys(),
    ]),
  );
}

/** Removes the parts that a kill left. For a tab that has just opened the dataset, and stages none. */
export async function dropOrphans(datasetId: string): Promise<void> {
  // In this order: whoever was staging these is still there, or has appended their entry by now.
  const ids = await idsIn(datasetId);
  if (await isOpenElsewhere(datasetId)) return;
  for (const [id, entries] of await withEntries(ids))
    if (entries.length === 0) void dropParts(datasetId, id);
}
