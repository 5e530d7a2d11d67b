// What a link must heed when its dataset is shared too.
import type { Draft } from '#core/model/draft';

export interface Team {
  /** Why nothing of the folder may reach the sheet, or the reverse. */
  readonly objection?: string;
  /**
   * Why the team would not take these files. The sheet would then drop that part, and the link
   * would rewrite the files to match.
   */
  readonly objectionTo: (disk: Draft) => string | undefined;
}
