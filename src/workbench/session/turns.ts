/**
 * Large edits take turns. One that is cancelled or fails takes those behind it along, since an undo
 * among them would otherwise take back something else.
 */
export class Turns {
  /** Ends when the last edit that was asked for has, and says whether all were made. */
  private last: Promise<boolean> | undefined;

  constructor(private readonly tell: (event: 'onTurn' | 'onSaving') => void) {}

  get isTaken(): boolean {
    return this.last !== undefined;
  }

  /** `edit` says whether it was made. */
  async take(edit: () => Promise<boolean>): Promise<void> {
    const start = (): Promise<boolean> => {
      this.tell('onTurn');
      return edit();
    };
    const turn = this.last?.then((goesOn) => goesOn && start()) ?? start();
    this.last = turn;
    this.tell('onSaving');
    await turn.finally(() => {
      if (this.last === turn) this.last = undefined;
      this.tell('onSaving');
    });
  }
}
