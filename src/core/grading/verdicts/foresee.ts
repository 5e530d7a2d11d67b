import type { Case } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { stepThrough, type Steps } from '#core/model/lists/steps';
import { keyIn } from '#core/model/variants';
import { presentFingerprint, type VerdictBook } from './verdict-book';
import { inputsIn } from './verdict-keys';
import type { VerdictLedger } from './verdict-ledger';

const columnIds = ({ columns }: Draft): string => columns.map(({ id }) => id).join();

/**
 * Hashes a fork's cases ahead of the large edit that it holds, so that following the edit is short. A
 * hash is used only if the draft then has that very case, so nothing done meanwhile can mislead.
 */
export function* foresee(book: VerdictBook, fork: Draft): Steps<void> {
  const { slots } = book;
  const listed = fork.cases;
  const cases: (Case | undefined)[] = [];
  yield* stepThrough(slots.ids, (id) => cases.push(fork.case(id)));
  const isInDraft = (slot: number): boolean =>
    Object.is(cases[slot], book.draft.case(slots.idAt(slot)));

  const foreseen = new Map<VerdictLedger, number[]>();
  for (const draft of fork.variants) {
    for (const criterion of draft.criteria) {
      const inputs = inputsIn(draft, criterion);
      const key = keyIn(criterion.id, draft.variant);
      const ledger = book.ledgerFor(inputs.key);
      const fingerprintAt = (slot: number): number => {
        const shown = book.ledgerOf(key) === ledger && ledger.current(slot);
        if (shown && isInDraft(slot)) return shown.fingerprint;
        return presentFingerprint(inputs, draft.case(slots.idAt(slot))) ?? -1;
      };
      const present: number[] = [];
      yield* stepThrough(cases.keys(), (slot) =>
        present.push(ledger.knows(slot) ? fingerprintAt(slot) : 0),
      );
      foreseen.set(ledger, present);
    }
  }

  const columns = columnIds(fork);
  book.recallForeseen = () => {
    // A script reads whichever columns there are.
    if (columns !== columnIds(book.draft)) return new Map();
    // The list is the same one until a case changes.
    if (book.draft.cases === listed) return foreseen;
    for (const slot of cases.keys())
      if (!isInDraft(slot)) for (const present of foreseen.values()) present[slot] = 0;
    return foreseen;
  };
}
