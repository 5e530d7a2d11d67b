import type { Edit } from '#core/dataset/change';
import { newId } from '#core/dataset/ids';

export const autosaveDelay = 800;

interface TypingTarget {
  save(makeEdit: () => Edit, mergeKey: string): void;
  retract(mergeKey: string): void;
  onPendingChanged(): void;
}

/** Text still being typed in some field. Its autosaves, up to `finish`, make one undo step. */
export class Typing {
  private pending: (() => Edit) | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private mergeKey = newId();

  constructor(private readonly target: TypingTarget) {}

  get isPending(): boolean {
    return this.pending !== undefined;
  }

  /** `makeEdit` stores the field's text as it now stands. */
  update(makeEdit: () => Edit): void {
    this.setPending(makeEdit);
    this.timer = setTimeout(() => this.flush(), autosaveDelay);
    this.target.onPendingChanged();
  }

  flush(): void {
    const makeEdit = this.pending;
    if (!makeEdit) return;
    this.setPending(undefined);
    this.target.save(makeEdit, this.mergeKey);
    this.target.onPendingChanged();
  }

  finish(): void {
    this.flush();
    this.mergeKey = newId();
  }

  /** Drops the text, with whatever of it was autosaved. */
  cancel(): void {
    this.setPending(undefined);
    this.target.retract(this.mergeKey);
    this.mergeKey = newId();
    this.target.onPendingChanged();
  }

  private setPending(makeEdit: (() => Edit) | undefined): void {
    clearTimeout(this.timer);
    this.pending = makeEdit;
  }
}
