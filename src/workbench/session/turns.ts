export interface Turn {
  /** Aborted when whoever asked for the edit withdraws it. */
  readonly signal?: AbortSignal;
  readonly onDropped?: () => void;
}

/**
 * Large edits take turns. One that is cancelled or fails takes those behind it along, since an undo
 * among them would otherwise take back something else.
 */
export class Turns {
  /** Of the last edit that was asked for. */
  private last: { readonly isMade: Promise<boolean>; readonly signal?: AbortSignal } | undefined;

  constructor(private readonly tell: (event: 'onTurn' | 'onSaving') => void) {}

  get isTaken(): boolean {
    return this.last !== undefined;
  }

  /** `edit` says whether it was made. */
  async take(edit: () => Promise<boolean>, { signal, onDropped }: Turn = {}): Promise<void> {
    // What is asked for after a withdrawal does not count on the withdrawn edit.
    const isIndependent = this.last?.signal?.aborted;
    const start = async (goesOn: boolean): Promise<boolean> => {
      if (goesOn || isIndependent) {
        this.tell('onTurn');
        return edit();
      }
      if (!signal?.aborted) onDropped?.();
      return false;
    };
    const isMade = this.last?.isMade.then(start, () => start(false)) ?? start(true);
    this.last = { isMade, signal };
    this.tell('onSaving');
    await isMade.finally(() => {
      if (this.last?.isMade === isMade) this.last = undefined;
      this.tell('onSaving');
    });
  }
}
