export interface Turn {
  /** Aborted when whoever asked for the edit withdraws it. */
  readonly signal?: AbortSignal;
  readonly onDropped?: () => void;
}

interface Taken extends Pick<Turn, 'signal'> {
  /** Whether those before it were made. */
  readonly goesOn?: Promise<boolean>;
  readonly isMade: Promise<boolean>;
}

/**
 * Large edits take turns. One that is cancelled or fails takes those behind it along, since an undo
 * among them would otherwise take back something else.
 */
export class Turns {
  /** Of the last edit that was asked for. */
  private last: Taken | undefined;

  constructor(private readonly tell: (event: 'onTurn' | 'onSaving') => void) {}

  get isTaken(): boolean {
    return this.last !== undefined;
  }

  /** `edit` says whether it was made. */
  async take(edit: () => Promise<boolean>, { signal, onDropped }: Turn = {}): Promise<void> {
    const { last } = this;
    const ended = last?.isMade.catch(() => false);
    // What is asked for after a withdrawal counts on all but the withdrawn edit.
    const goesOn = last?.signal?.aborted ? ended?.then(() => last.goesOn ?? true) : ended;
    const start = async (mayStart: boolean): Promise<boolean> => {
      if (mayStart) {
        this.tell('onTurn');
        return edit();
      }
      if (!signal?.aborted) onDropped?.();
      return false;
    };
    const isMade = goesOn?.then(start) ?? start(true);
    this.last = { goesOn, isMade, signal };
    this.tell('onSaving');
    await isMade.finally(() => {
      if (this.last?.isMade === isMade) this.last = undefined;
      this.tell('onSaving');
    });
  }
}
