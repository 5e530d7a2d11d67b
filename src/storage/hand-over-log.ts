import type { HandOver } from '#core/hand-over/hand-overs';
import { database } from './database';

interface HandOverLog {
  /** Oldest first. */
  readonly handOvers: readonly HandOver[];
  /** A suite that it came from or went to had a baseline. */
  readonly hasBaseline: boolean;
}

export async function readHandOvers(datasetId: string): Promise<HandOverLog> {
  const { handOvers = [], hasBaseline = false } = (await database.datasets.get(datasetId)) ?? {};
  return { handOvers, hasBaseline };
}

export function updateHandOvers(
  datasetId: string,
  update: (log: readonly HandOver[]) => readonly HandOver[],
): Promise<readonly HandOver[]> {
  return database.transaction('rw', database.datasets, async () => {
    const handOvers = update((await readHandOvers(datasetId)).handOvers);
    await database.datasets.update(datasetId, { handOvers });
    return handOvers;
  });
}

export async function noteBaseline(datasetId: string): Promise<void> {
  await database.datasets.update(datasetId, { hasBaseline: true });
}
