import type { Frozen } from '#core/evals/model';
import { mostAtOnce, type Assignment, type Edit } from '#core/model/change';
import type { Draft } from '#core/model/draft';
import { followedColumn, followingAfter, followingOnOpening } from '#core/model/edits/following';
import { renameNamesakes } from '#core/model/edits/namesakes';
import { atOnce } from '#core/model/lists/steps';
import { isStillOwn } from '#core/model/edits/take-back';
import { inSlices, nextTask } from './slices';
import { finishSteps } from './steps';

/** Long enough for the first rows to have been drawn. */
const unpackAfterMs = 100;

interface MendedSheet {
  readonly draft: Draft;
  readonly frozen: Frozen | undefined;
  readonly isClosed: boolean;
  applyWithoutUndo(command: (draft: Draft) => Edit): void;
}

/** Keeps names apart and outputs on their column, in a draft that this tab's commands did not make. */
export class Mending {
  constructor(
    private readonly sheet: MendedSheet,
    private readonly onUnpacked: () => void,
  ) {}

  /** Two edits made apart can each be whole, and still leave namesakes or an output off its column. */
  afterEdits(assignments: readonly Assignment[]): void {
    this.sheet.applyWithoutUndo(renameNamesakes);
    const following = followingAfter(this.sheet.draft, assignments);
    if (assignments.length <= mostAtOnce) return this.followColumn(atOnce(following));
    void finishSteps(following).then((due) => {
      if (!this.sheet.isClosed)
        this.followColumn(due.filter((each) => isStillOwn(this.sheet.draft, each)));
    });
  }

  /** A large dataset opens packed. Its cases are made, and then checked, in the background. */
  afterOpening(): void {
    const { draft } = this.sheet;
    if (!draft.isPacked) return this.checkOutputs();
    const unpack = async (): Promise<void> => {
      if (!this.sheet.isClosed) await finishSteps(draft.unpacking());
      if (this.sheet.isClosed || this.sheet.draft !== draft) return;
      this.checkOutputs();
      await nextTask();
      this.onUnpacked();
    };
    setTimeout(() => void unpack(), unpackAfterMs);
  }

  /** Reading every conversation takes seconds, so last replies are compared in the background. */
  private checkOutputs(): void {
    if (this.sheet.frozen) return;
    for (const draft of this.sheet.draft.variants) {
      const follow = (assignments: Assignment[]): void =>
        this.followColumn(
          this.sheet.draft.editIn(draft.variant, () => ({ assignments })).assignments,
        );
      const isSlow = followedColumn(draft)?.reply;
      follow(followingOnOpening(draft, isSlow && draft.cases.filter(({ output }) => !output)));
      if (!isSlow) continue;
      const { signal } = new AbortController();
      void inSlices(this.outputChecks(draft), signal, (slice) => follow(slice.flat()));
    }
  }

  /** Each case is looked up when its turn comes, as it may have been edited by then. */
  private *outputChecks(draft: Draft): Generator<Assignment[]> {
    for (const id of [...draft.caseIds]) {
      if (this.sheet.isClosed || this.sheet.draft !== draft.of()) return;
      yield followingOnOpening(draft, draft.casesWith([id]));
    }
  }

  private followColumn(assignments: readonly Assignment[]): void {
    if (!this.sheet.frozen)
      this.sheet.applyWithoutUndo(() => ({ label: 'follow a column', assignments }));
  }
}
