import type { Change } from '#core/model/change';
import type { Replica } from '#core/model/edits/replica';
import { teamAuthor } from '#core/sharing/link/status';
import { foldAtWeight, weightOf, type Folded, type StoredDataset } from '#storage/journal';
import type { SheetStorage } from './sheet-storage';
import { finishSteps } from './steps';

/** A teammate's large edit arrives in slices, each long enough for a fold. */
export const teamFoldInterval = 120_000;
/** How long a link that holds folding back is given to catch up. */
const retryDelay = 1000;

interface FoldedSheet {
  readonly replica: Replica;
  readonly generation: string | undefined;
  foldIfLong(): void;
}

/** Decides when a tab folds the journal, and does it from memory, which needs no second copy. */
export class Folding {
  /** This tab's large changes that the next opening would have to replay. They are not "Saved" yet. */
  owed = 0;
  private weight: number;
  private teamWeight = 0;
  private foldedAt = 0;
  private folded: Folded | undefined;
  private isUnderWay = false;
  private isClosed = false;
  private retry: ReturnType<typeof setTimeout> | undefined;

  /** @param onPaid Called when `owed` is back to none. */
  constructor(
    private readonly id: string,
    stored: StoredDataset,
    private readonly storage: SheetStorage,
    private readonly sheet: FoldedSheet,
    private readonly onPaid: () => void,
  ) {
    this.weight = stored.entries.reduce((sum, { change }) => sum + weightOf(change), 0);
    this.loaded(stored);
  }

  get isDue(): boolean {
    const ofTeam = Date.now() - this.foldedAt > teamFoldInterval ? this.teamWeight : 0;
    return this.weight + ofTeam >= foldAtWeight;
  }

  loaded({ pages, foldedThrough, generation }: Folded): void {
    this.folded = { pages, foldedThrough, generation };
  }

  wrote(change: Change, isOwed: boolean): void {
    this.weight += weightOf(change);
    if (isOwed) this.owed++;
  }

  /** Another tab folds its own small changes. A link or a worker folds none. */
  read(change: Change): void {
    if (change.author === teamAuthor) this.teamWeight += weightOf(change);
    else if (weightOf(change) > foldAtWeight) this.weight += foldAtWeight;
  }

  /** Does nothing while the draft has changes that the tab has yet to meet in the journal. */
  async fold(): Promise<void> {
    const { owed } = this;
    const { replica, generation } = this.sheet;
    const { draft, seen } = replica;
    if (this.isUnderWay || !replica.isAt(seen)) return;
    this.isUnderWay = true;
    clearTimeout(this.retry);
    this.weight = this.teamWeight = 0;
    this.foldedAt = Date.now();
    const followed = { content: draft.content, seen, generation };
    // A fold that fails loses nothing: the journal stays, and the next opening tries again.
    const folded = await this.storage
      .fold()
      .then(({ foldJournal }) => foldJournal(this.id, followed, this.folded, finishSteps))
      .catch(() => undefined);
    this.isUnderWay = false;
    this.owed -= owed;
    if (folded === 'later') {
      this.weight = foldAtWeight;
      if (!this.isClosed) this.retry = setTimeout(() => this.sheet.foldIfLong(), retryDelay);
    } else this.folded = folded;
    if (this.owed > 0) void this.fold();
    else if (owed > 0) this.onPaid();
  }

  close(): void {
    this.isClosed = true;
    clearTimeout(this.retry);
  }
}
