import type { VerdictBatch } from '#core/model/verdict';
import { database, writeAtOnce } from './database';
import { keysAfter } from './keys-after';
import { packVerdicts, unpackVerdicts } from './packing/packed-verdicts';

export async function appendVerdicts(datasetId: string, batch: VerdictBatch): Promise<number> {
  return (await writeAtOnce('verdicts', { datasetId, batch: packVerdicts(batch) })) as number;
}

/** Oldest first. */
export function verdictKeys(datasetId: string, after = 0): Promise<number[]> {
  return keysAfter(database.verdicts, datasetId, after);
}

const batchesPerRead = 8;

/** Reads a few batches at a time, so that the page can paint in between. */
export async function* readVerdicts(
  keys: readonly number[],
): AsyncGenerator<{ key: number; batch: VerdictBatch }> {
  for (let start = 0; start < keys.length; start += batchesPerRead) {
    const some = keys.slice(start, start + batchesPerRead);
    const records = await database.verdicts.bulkGet(some);
    for (const [index, record] of records.entries()) {
      if (record) yield { key: some[index] as number, batch: unpackVerdicts(record.batch) };
    }
  }
}

export async function allVerdicts(datasetId: string): Promise<VerdictBatch[]> {
  return (await database.verdicts.where({ datasetId }).toArray()).map(({ batch }) =>
    unpackVerdicts(batch),
  );
}

export async function deleteVerdicts(keys: number[]): Promise<void> {
  await database.verdicts.bulkDelete(keys);
}
