import type { Edit } from '#core/model/change';
import type { CaseId, ColumnId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { newId } from '#core/model/ids';

export const autosaveDelay = 800;

/** A field whose text belongs to a case, a column or both, which another tab could take away. */
export interface OpenField {
  readonly row?: CaseId;
  readonly column?: ColumnId;
  /** For a prompt's message, which has no id to miss. */
  readonly isMessageGone?: (text: string) => boolean;
  readonly text: string;
  readonly store: (draft: Draft, text: string) => Edit;
}

interface TypingTarget {
  save(makeEdit: () => Edit, mergeKey: string): void;
  retract(mergeKey: string): void;
  onPendingChanged(): void;
}

/** Text still being typed in some field. Its autosaves, up to `finish`, make one undo step. */
export class Typing {
  /** Set by the field, for as long as it has the keyboard. */
  field: OpenField | undefined;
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
    this.field = undefined;
    this.mergeKey = newId();
  }

  /** Ends without storing what is pending, which has nowhere to go. */
  abandon(): void {
    this.setPending(undefined);
    this.finish();
    this.target.onPendingChanged();
  }

  /** Drops the text, with whatever of it was autosaved. */
  cancel(): void {
    this.target.retract(this.mergeKey);
    this.abandon();
  }

  private setPending(makeEdit: (() => Edit) | undefined): void {
    clearTimeout(this.timer);
    this.pending = makeEdit;
  }
}
