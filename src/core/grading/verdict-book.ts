import type { Assignment } from '#core/dataset/change';
import type { Draft } from '#core/dataset/draft';
import type { Case, CaseId, CriterionId } from '#core/dataset/model';
import { prepareInputs, type PreparedInputs } from './columns';
import { emptyTally, type Tally } from './tally';
import type { Verdict, VerdictBatch } from './verdict';
import { VerdictLedger } from './verdict-ledger';

interface Active {
  readonly inputs: PreparedInputs;
  readonly ledger: VerdictLedger;
}

function presentFingerprint(inputs?: PreparedInputs, testCase?: Case): number | undefined {
  return testCase?.output && inputs?.fingerprintOf(testCase);
}

/** Shows only the verdicts that were made on a case's present inputs by a criterion as it stands. */
export class VerdictBook {
  private readonly ledgers = new Map<string, VerdictLedger>();
  private active = new Map<CriterionId, Active>();

  constructor(private draft: Draft) {
    this.activate();
  }

  get(criterion: CriterionId, id: CaseId): Verdict | undefined {
    return this.active.get(criterion)?.ledger.get(id);
  }

  isAwaited(criterion: CriterionId, id: CaseId): boolean {
    return this.active.get(criterion)?.ledger.isAwaited(id) ?? false;
  }

  tally(criterion: CriterionId): Tally {
    return { ...(this.active.get(criterion)?.ledger.tally ?? emptyTally()) };
  }

  /** Takes new verdicts, which replace earlier ones. */
  add(batch: VerdictBatch): void {
    const ledger = this.ledgerFor(batch.criterionKey);
    this.enter(batch, ledger, () => true);
    for (const id of batch.caseIds) ledger.setAwaited(id, false);
  }

  /** Takes stored verdicts, newest batch first. False means that nothing in the batch is of use. */
  recall(batch: VerdictBatch): boolean {
    const ledger = this.activeFor(batch.criterionKey)?.ledger;
    if (!ledger) return false;
    const isWanted = (id: CaseId): boolean => !ledger.isCurrent(id) && !!this.draft.case(id);
    return this.enter(batch, ledger, isWanted) > 0;
  }

  /** Blanks cells for a run. The function returned brings back those that the run did not reach. */
  blank(criteria: readonly CriterionId[], ids: readonly CaseId[]): () => void {
    const ledgers = criteria.flatMap((criterion) => this.active.get(criterion)?.ledger ?? []);
    const setAwaited = (isAwaited: boolean): void => {
      for (const ledger of ledgers) for (const id of ids) ledger.setAwaited(id, isAwaited);
    };
    setAwaited(true);
    return () => setAwaited(false);
  }

  /** Every verdict on show. */
  asBatches(): VerdictBatch[] {
    return [...this.active.values()].flatMap(({ inputs, ledger }) => ledger.asBatches(inputs.key));
  }

  follow(assignments: readonly Assignment[]): void {
    const touched = new Set<CaseId>();
    let isReshaped = false;
    for (const each of assignments) {
      if (each.to === 'case' || each.to === 'cell' || each.to === 'caseField') touched.add(each.id);
      else if (each.to !== 'rating' && each.to !== 'setting') isReshaped = true;
    }
    if (isReshaped) this.activate();
    for (const active of this.active.values()) this.refresh(active, touched);
  }

  restart(draft: Draft): void {
    this.draft = draft;
    this.active = new Map();
    this.activate();
  }

  private enter(
    batch: VerdictBatch,
    ledger: VerdictLedger,
    isWanted: (id: CaseId) => boolean,
  ): number {
    const inputs = this.activeFor(batch.criterionKey)?.inputs;
    let entered = 0;
    batch.caseIds.forEach((id, index) => {
      if (!isWanted(id)) return;
      const testCase = this.draft.case(id);
      const graded = {
        fingerprint: batch.fingerprints[index] as number,
        verdict: batch.verdicts[index] as Verdict,
      };
      // The case's own id string is the key, so that each batch's copy can be freed.
      ledger.put(testCase?.id ?? id, graded, presentFingerprint(inputs, testCase));
      entered++;
    });
    return entered;
  }

  private activate(): void {
    const earlier = this.active;
    this.active = new Map();
    for (const criterion of this.draft.criteria) {
      const inputs = prepareInputs(criterion, this.draft.columns);
      const active = { inputs, ledger: this.ledgerFor(inputs.key) };
      this.active.set(criterion.id, active);
      // A ledger that was set aside has missed the edits made meanwhile.
      const wasAside = earlier.get(criterion.id)?.ledger !== active.ledger;
      if (wasAside) this.refresh(active, active.ledger.knownIds());
    }
  }

  private refresh({ inputs, ledger }: Active, ids: Iterable<CaseId>): void {
    for (const id of ids) {
      if (ledger.knows(id)) ledger.refresh(id, presentFingerprint(inputs, this.draft.case(id)));
    }
  }

  private activeFor(key: string): Active | undefined {
    return [...this.active.values()].find(({ inputs }) => inputs.key === key);
  }

  private ledgerFor(key: string): VerdictLedger {
    const ledger = this.ledgers.get(key) ?? new VerdictLedger();
    this.ledgers.set(key, ledger);
    return ledger;
  }
}
