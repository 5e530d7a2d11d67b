import type { Draft } from '#core/model/draft';
import type { Verdicts } from './verdict-book';

/** What the list of datasets shows of each criterion, in the main variant. */
export function resultsOf(
  draft: Draft,
  verdicts: Verdicts,
): { name: string; pass: number; fail: number; error: number }[] {
  return draft.criteria.map(({ id, config }) => {
    const { pass, fail, error } = verdicts.of(draft.main.variant).tally(id);
    return { name: config.name, pass, fail, error };
  });
}
