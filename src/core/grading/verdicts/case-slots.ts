import type { CaseId } from '#core/model/dataset';

/** Numbers cases from 0, so that each criterion keeps its verdicts in arrays and not in a map. */
export class CaseSlots {
  private readonly slots = new Map<CaseId, number>();
  readonly ids: CaseId[] = [];
  private last = -1;

  find(id: CaseId): number | undefined {
    return this.slots.get(id);
  }

  claim(id: CaseId): number {
    // Cases mostly come in the order in which they came before, which spares the look-up.
    const known = this.ids[this.last + 1] === id ? this.last + 1 : this.slots.get(id);
    if (known === undefined) this.slots.set(id, this.ids.length);
    return (this.last = known ?? this.ids.push(id) - 1);
  }

  idAt(slot: number): CaseId {
    return this.ids[slot] as CaseId;
  }
}
