import type { Case, Setup } from '#core/model/dataset';
import type { Sequence } from '#core/model/lists/sequence';

/** A dataset whose cases may be read from their file on each pass. */
export interface SuiteDataset extends Setup {
  readonly cases: Sequence<Case>;
}
