// Within one verdict key, a cell is a case with one fingerprint of its inputs. Of the verdicts for
// a cell, a sheet shows the one stored last, and the team counts the one listed last.
import type { Verdict, VerdictBatch } from '#core/model/verdict';
import type { StoredBatch } from './store';

const cellAt = ({ caseIds, fingerprints }: VerdictBatch, at: number): string =>
  `${fingerprints[at]} ${caseIds[at]}`;

export const cellsOf = (batch: VerdictBatch): string[] =>
  batch.caseIds.map((_, at) => cellAt(batch, at));

/** The same batch, if all is kept. */
function filtered(batch: VerdictBatch, keeps: (at: number) => boolean): VerdictBatch {
  const kept = batch.caseIds.map((_, at) => keeps(at));
  if (kept.every(Boolean)) return batch;
  const isKept = (_: unknown, at: number): boolean => kept[at] as boolean;
  return {
    ...batch,
    caseIds: batch.caseIds.filter(isKept),
    fingerprints: batch.fingerprints.filter(isKept),
    verdicts: batch.verdicts.filter(isKept),
  };
}

export const hasAny = ({ caseIds }: VerdictBatch): boolean => caseIds.length > 0;

interface Said {
  readonly batch: VerdictBatch;
  readonly at: number;
}

const verdictOf = ({ batch, at }: Said): Verdict => batch.verdicts[at] as Verdict;

/** @param batches Oldest first. */
function lastSaidIn(batches: readonly VerdictBatch[]): Map<string, Said> {
  const last = new Map<string, Said>();
  for (const batch of batches) cellsOf(batch).forEach((cell, at) => last.set(cell, { batch, at }));
  return last;
}

const texts = new WeakMap<Verdict, string>();

export function textOf(verdict: Verdict): string {
  const text = texts.get(verdict) ?? JSON.stringify(verdict);
  texts.set(verdict, text);
  return text;
}

const isSame = (a: Said, b?: Said): boolean =>
  !!b && a.batch.model === b.batch.model && textOf(verdictOf(a)) === textOf(verdictOf(b));

/**
 * What to store of a teammate's batch, so that the order in storage stays the team's.
 * @param later The batches of entries listed after it, which it must not cover.
 * @param unsent They will be listed after it too, and so are repeated after it. An error gives way.
 */
export function placeArrival(
  batch: VerdictBatch,
  later: readonly VerdictBatch[],
  unsent: readonly VerdictBatch[],
): { received: VerdictBatch; repeated: VerdictBatch[] } {
  const covered = lastSaidIn(later);
  const received = covered.size ? filtered(batch, (at) => !covered.has(cellAt(batch, at))) : batch;
  if (unsent.length === 0) return { received, repeated: [] };
  const arrived = lastSaidIn([received]);
  const repeated = unsent.map((own) =>
    filtered(own, (at) => arrived.has(cellAt(own, at)) && own.verdicts[at]?.status !== 'error'),
  );
  return { received, repeated: repeated.filter(hasAny) };
}

/**
 * Each unsent batch, less the verdicts that are covered by later ones or that the team has already.
 * @param stored The batches of one verdict key, oldest first.
 * @param isTeamKnown False while an entry cannot be read, which may say anything.
 */
export function newsIn(
  stored: readonly StoredBatch[],
  isUnsent: (key: number) => boolean,
  isTeamKnown: boolean,
): StoredBatch[] {
  const unsent = stored.filter(({ key }) => isUnsent(key));
  const last = lastSaidIn(stored.map(({ batch }) => batch));
  const team = lastSaidIn(stored.flatMap(({ key, batch }) => (isUnsent(key) ? [] : batch)));
  // A tab may have read a verdict that differs, and not yet the one that went back to the team's.
  const changed = new Set<string>();
  for (const { batch } of unsent) {
    cellsOf(batch).forEach((cell, at) => {
      if (!isTeamKnown || !isSame({ batch, at }, team.get(cell))) changed.add(cell);
    });
  }
  return unsent.map(({ key, batch }) => ({
    key,
    batch: filtered(batch, (at) => {
      const cell = cellAt(batch, at);
      const said = last.get(cell);
      return changed.has(cell) && said?.batch === batch && said.at === at;
    }),
  }));
}

/** The keys of the batches that hold some cell's last verdict. */
export function keysInForce(stored: readonly StoredBatch[]): Set<number> {
  const seen = new Set<string>();
  const keys = new Set<number>();
  for (const { key, batch } of stored.toReversed()) {
    const { size } = seen;
    for (const cell of cellsOf(batch)) seen.add(cell);
    if (seen.size > size) keys.add(key);
  }
  return keys;
}
