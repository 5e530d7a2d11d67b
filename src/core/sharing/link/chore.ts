/** Work that is asked for at any time and done one round at a time. */
export class Chore {
  private isDue = true;
  private isUnderWay = false;

  /** @param work Must not reject. */
  constructor(
    private readonly work: () => Promise<void>,
    private readonly mayStart: () => boolean,
    private readonly onChange: () => void,
  ) {}

  get isDone(): boolean {
    return !this.isDue && !this.isUnderWay;
  }

  readonly ask = (): void => {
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
