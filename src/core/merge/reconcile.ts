import { writeCells } from '#core/commands/cells';
import type { Assignment } from '#core/model/change';
import type { Draft } from '#core/model/draft';
import { variantAssigned, variantWith } from '#core/model/variants';
import { CaseMerge } from './merge-cases';
import { mergeSetup } from './merge-setup';
import type { Reconciled, ReconcileOptions } from './sides';
import { Referee, three } from './three-way';

/** An output that was made before its inputs changed is marked, as it is after typing. */
function outdatedBy(assignments: readonly Assignment[], sheet: Draft, next: Draft): Assignment[] {
  const writes = assignments.flatMap((each) =>
    each.to === 'cell' ? { ...each, text: each.after ?? '' } : [],
  );
  return writeCells(sheet, writes, { isFetched: true }).assignments.filter(
    (each) => each.to === 'caseField' && variantWith(next.settings, variantAssigned(each)),
  );
}

/**
 * What brings a sheet and its other side together. Once both have taken their assignments, the
 * next call moves only the base, and the one after it nothing. It changes none of the drafts.
 */
export function reconcile(
  base: Draft,
  disk: Draft,
  sheet: Draft,
  options: ReconcileOptions = {},
): Reconciled {
  const drafts = { base, disk, sheet };
  const referee = new Referee(options.choose);
  const setups = mergeSetup(drafts, referee);
  const cases = new CaseMerge(
    drafts,
    three((party) => setups[party].draft),
    referee,
  );
  cases.run(options.only);
  const all = three((party) =>
    cases.clearing(party).concat(setups[party].assignments, cases.assignments[party]),
  );
  return {
    toSheet: all.sheet.concat(outdatedBy(cases.assignments.sheet, sheet, setups.sheet.draft)),
    toDisk: all.disk,
    toBase: all.base,
    conflicts: referee.conflicts,
  };
}
