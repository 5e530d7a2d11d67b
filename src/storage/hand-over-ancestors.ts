import {
  ancestorName,
  closestOf,
  type AncestorChoice,
  type Distance,
  type Measured,
} from '#core/hand-over/closest';
import {
  candidatesAmong,
  withAncestor,
  type HandOver,
  type HandOverKind,
} from '#core/hand-over/hand-overs';
import type { DatasetContent, Settings } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { Problem } from '#core/model/problem';
import { eraseAncestor, listAncestors, loadAncestor, storeAncestor } from './ancestors';
import { readHandOvers, updateHandOvers } from './hand-over-log';

/** An ancestor must never take the room that the next edits need. */
async function hasRoomFor({ cases }: DatasetContent): Promise<boolean> {
  const storage = navigator.storage as StorageManager | undefined;
  const { quota = Infinity, usage = 0 } = (await storage?.estimate()) ?? {};
  let characters = 0;
  for (const { cells } of cases) for (const text of Object.values(cells)) characters += text.length;
  return quota - usage > 50e6 + 8 * characters;
}

/** Stores what a hand-over in the log held, and erases the ancestors that it pushes out. */
export async function keepAncestor(
  datasetId: string,
  { id, kind, fileName }: HandOver,
  content: DatasetContent,
  merges: Settings['merges'],
): Promise<void> {
  const name = ancestorName(kind, content);
  const stored = (await listAncestors(datasetId)).map((each) => each.name);
  if (!stored.includes(name)) {
    if (!(await hasRoomFor(content))) return;
    await storeAncestor(datasetId, name, content, fileName);
  }
  const all = await updateHandOvers(datasetId, (log) => withAncestor(log, id, name, merges));
  const wanted = new Set(all.map(({ ancestor }) => ancestor));
  for (const each of stored)
    if (!wanted.has(each) && each.startsWith(`${kind}:`)) await eraseAncestor(datasetId, each);
}

export async function ancestorNamed(datasetId: string, name: string): Promise<Draft> {
  const stored = await loadAncestor(datasetId, name);
  if (!stored) throw new Problem('That earlier state is no longer kept. Choose the file again.');
  return stored.draft;
}

/** Reads one ancestor at a time, and proposes the closest. */
export async function chooseAncestor(
  datasetId: string,
  kind: HandOverKind,
  merges: Settings['merges'],
  measure: (ancestor: Draft, handOver: HandOver, share: number) => Distance | Promise<Distance>,
): Promise<AncestorChoice> {
  const candidates = candidatesAmong((await readHandOvers(datasetId)).handOvers, kind, merges);
  const measured: Measured[] = [];
  for (const [done, each] of candidates.entries()) {
    const stored = await loadAncestor(datasetId, each.ancestor);
    if (stored)
      measured.push({
        ...each,
        ...(await measure(stored.draft, each, (done + 1) / (candidates.length + 1))),
      });
  }
  return {
    candidates: measured.filter(({ sharedCases }) => sharedCases > 0),
    chosen: closestOf(measured)?.ancestor,
  };
}
