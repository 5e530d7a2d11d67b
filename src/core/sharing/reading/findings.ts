import type { CaseId } from '#core/model/dataset';
import type { Item } from '../format/fields';
import type { OnRead } from './read-content';
import type { Loss, Reading, Skipped } from './read-item';

/** Their ids are stored with each edit. */
const mostUnsettled = 5000;

/** What the documents hold and the sheet does not show, as of each item's last reading. */
export class Findings {
  /** The cases with a value whose column, variant or question is not there. */
  readonly waiting = new Set<CaseId>();
  private readonly byItem = new Map<string, Pick<Reading, 'losses' | 'skipped'>>();

  get losses(): Loss[] {
    return [...this.byItem.values()].flatMap(({ losses }) => losses);
  }

  get skipped(): Skipped[] {
    return [...this.byItem.values()].flatMap(({ skipped }) => skipped);
  }

  readonly note: OnRead = ({ kind, id }, { losses, skipped, isWaiting }) => {
    if (kind === 'case') this.waiting[isWaiting ? 'add' : 'delete'](id);
    if (losses.length + skipped.length > 0) this.byItem.set(`${kind} ${id}`, { losses, skipped });
    else if (this.byItem.size > 0) this.byItem.delete(`${kind} ${id}`);
  };

  *cases(): Generator<CaseId> {
    yield* this.waiting;
    for (const { losses, skipped } of this.byItem.values()) {
      const { kind, id } = (losses[0] ?? skipped[0]) as Item;
      if (kind === 'case') yield id;
    }
  }

  /** The cases to read again on opening, with those that are `due`. Unset if they are too many. */
  unsettled(due?: { readonly size: number; readonly all: Iterable<CaseId> }): CaseId[] | undefined {
    const count = (due?.size ?? 0) + this.waiting.size + this.byItem.size;
    return count > mostUnsettled ? undefined : [...(due?.all ?? []), ...this.cases()];
  }
}
