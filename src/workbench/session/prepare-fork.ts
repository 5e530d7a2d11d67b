import { foresee } from '#core/grading/verdicts/foresee';
import type { VerdictBook } from '#core/grading/verdicts/verdict-book';
import type { Draft } from '#core/model/draft';
import { stepThrough, type Steps } from '#core/model/lists/steps';

/** Does on a fork what the one task that adopts it would otherwise have to. */
export function* prepareFork(fork: Draft, verdicts: VerdictBook): Steps<void> {
  yield;
  // The order and each variant's projections are kept, and go to the draft with the cases.
  const { caseIds } = fork;
  for (const draft of fork.variants) yield* stepThrough(caseIds, (id) => draft.case(id));
  yield;
  yield* foresee(verdicts, fork);
}
