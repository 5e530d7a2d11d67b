import type { CaseId } from '#core/dataset/model';
import { count, emptyTally } from './tally';
import type { Verdict, VerdictBatch } from './verdict';

export interface Graded {
  readonly fingerprint: number;
  readonly verdict: Verdict;
}

const shelfSize = 4;
const batchSize = 2000;

/** The verdicts of one criterion in one configuration. */
export class VerdictLedger {
  readonly tally = emptyTally();
  private readonly current = new Map<CaseId, Graded>();
  /** Verdicts on inputs that a case no longer has; an undo can bring those inputs back. */
  private readonly shelved = new Map<CaseId, Graded[]>();
  private readonly awaited = new Set<CaseId>();

  get(id: CaseId): Verdict | undefined {
    return this.awaited.has(id) ? undefined : this.current.get(id)?.verdict;
  }

  isAwaited(id: CaseId): boolean {
    return this.awaited.has(id);
  }

  isCurrent(id: CaseId): boolean {
    return this.current.has(id);
  }

  knows(id: CaseId): boolean {
    return this.current.has(id) || this.shelved.has(id);
  }

  knownIds(): CaseId[] {
    return [...new Set([...this.current.keys(), ...this.shelved.keys()])];
  }

  asBatches(criterionKey: string): VerdictBatch[] {
    const entries = [...this.current];
    return Array.from({ length: Math.ceil(entries.length / batchSize) }, (_, index) => {
      const some = entries.slice(index * batchSize, (index + 1) * batchSize);
      return {
        criterionKey,
        caseIds: some.map(([id]) => id),
        fingerprints: some.map(([, graded]) => graded.fingerprint),
        verdicts: some.map(([, graded]) => graded.verdict),
      };
    });
  }

  /** `present` is the fingerprint of the case's inputs now, if the case exists. */
  put(id: CaseId, graded: Graded, present: number | undefined): void {
    if (graded.fingerprint === present) this.setCurrent(id, graded);
    else this.shelve(id, graded);
  }

  refresh(id: CaseId, present: number | undefined): void {
    const held = this.current.get(id);
    if (held?.fingerprint === present) return;
    const returning = this.shelved.get(id)?.find(({ fingerprint }) => fingerprint === present);
    if (held) this.shelve(id, held);
    this.setCurrent(id, returning);
  }

  /** Hides a case's verdict, from the tally too, while a new one is on its way. */
  setAwaited(id: CaseId, isAwaited: boolean): void {
    if (this.awaited.has(id) === isAwaited) return;
    if (isAwaited) this.awaited.add(id);
    else this.awaited.delete(id);
    const held = this.current.get(id);
    if (held) count(this.tally, held.verdict, isAwaited ? -1 : 1);
  }

  private setCurrent(id: CaseId, graded: Graded | undefined): void {
    if (!this.awaited.has(id)) {
      const held = this.current.get(id);
      if (held) count(this.tally, held.verdict, -1);
      if (graded) count(this.tally, graded.verdict);
    }
    if (graded) this.current.set(id, graded);
    else this.current.delete(id);
  }

  private shelve(id: CaseId, graded: Graded): void {
    const others = this.shelved.get(id)?.filter((each) => each.fingerprint !== graded.fingerprint);
    this.shelved.set(id, [graded, ...(others ?? [])].slice(0, shelfSize));
  }
}
