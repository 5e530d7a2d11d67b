import type { CaseId } from '#core/model/dataset';

/** The cases that may differ between the sheet and the documents. */
export class DueCases {
  private readonly recent = new Set<CaseId>();
  /** What came in too large a number to be read at once. */
  private readonly backlog = new Set<CaseId>();

  get size(): number {
    return this.recent.size + this.backlog.size;
  }

  get hasBacklog(): boolean {
    return this.backlog.size > 0;
  }

  get all(): CaseId[] {
    return [...this.recent, ...this.backlog];
  }

  add(id: CaseId): void {
    this.recent.add(id);
  }

  /** The recent ones and a slice of the backlog, so that an edit need not wait for all of that. */
  take(slice: number): Set<CaseId> {
    const { recent, backlog } = this;
    // The last slice is among them, once the sheet has taken it.
    const isMany = recent.size > 2 * slice;
    if (isMany) for (const id of recent) backlog.add(id);
    const taken = new Set(isMany ? [] : recent);
    recent.clear();
    const most = taken.size + slice;
    for (const id of backlog) {
      if (taken.size >= most) break;
      taken.add(id);
    }
    for (const id of taken) backlog.delete(id);
    return taken;
  }
}
