/** Work that is asked for at any time and done one round at a time. */
export class Chore {
  private isDue = true;
  private isUnderWay = false;
  /** Each round since it was last done has been a mere look. */
  private isLooking = false;

  /** @param work Must not reject. */
  constructor(
    private readonly work: () => Promise<void>,
    private readonly mayStart: () => boolean,
    private readonly onChange: () => void,
  ) {}

  get isDone(): boolean {
    return this.isLooking || (!this.isDue && !this.isUnderWay);
  }

  /** Asks for a round that may find nothing to do. It counts as done until the round says `begin`. */
  look(): void {
    this.isLooking = this.isDone;
    this.isDue = true;
    this.startIfDue();
  }

  begin(): void {
    this.isLooking = false;
    this.onChange();
  }

  readonly ask = (): void => {
    this.isLooking = false;
    this.isDue = true;
    // Not at once: it may have been asked in the middle of a document's transaction.
    queueMicrotask(() => this.startIfDue());
    this.onChange();
  };

  startIfDue(): void {
    if (!this.isDue || this.isUnderWay || !this.mayStart()) return;
    this.isDue = false;
    this.isUnderWay = true;
    void this.work().finally(() => {
      this.isUnderWay = false;
      this.startIfDue();
      this.onChange();
    });
  }
}
