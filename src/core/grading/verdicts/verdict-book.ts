import { mostAtOnce, type Assignment } from '#core/model/change';
import type { Case, CaseId, CriterionId, VariantId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { firstVariant, keyIn } from '#core/model/variants';
import type { Verdict, VerdictBatch } from '#core/model/verdict';
import { CaseSlots } from './case-slots';
import { JudgeArchive } from './judge-archive';
import { inputsIn, type PreparedInputs } from './verdict-keys';
import { emptyTally, type Tally } from '../tally';
import { VerdictLedger, type StampedVerdict } from './verdict-ledger';

/** The verdicts on show in one variant. */
export interface Verdicts {
  get(criterion: CriterionId, id: CaseId): Verdict | undefined;
  isAwaited(criterion: CriterionId, id: CaseId): boolean;
  tally(criterion: CriterionId): Tally;
  of(variant: VariantId): Verdicts;
}

interface Active {
  readonly draft: Draft;
  readonly inputs: PreparedInputs;
  readonly ledger: VerdictLedger;
}

/** By ledger and slot, the fingerprint of a case's inputs: -1 if it has none, and 0 if not known. */
type Foreseen = ReadonlyMap<VerdictLedger, readonly number[]>;

const batchSize = 2000;

export function presentFingerprint(inputs?: PreparedInputs, testCase?: Case): number | undefined {
  return testCase?.output && inputs?.fingerprintOf(testCase);
}

function gradedAt({ fingerprints, verdicts }: VerdictBatch, index: number): StampedVerdict {
  return { fingerprint: fingerprints[index] as number, verdict: verdicts[index] as Verdict };
}

/**
 * Shows only the verdicts that were made on a case's present inputs by a criterion as it stands.
 * It holds those of every variant, each criterion under its `keyIn` that variant.
 */
export class VerdictBook implements Verdicts {
  readonly archive = new JudgeArchive();
  readonly slots = new CaseSlots();
  private readonly ledgers = new Map<string, VerdictLedger>();
  private active = new Map<CriterionId, Active>();
  /** Batches of no known criterion. A teammate's judge can arrive after its verdicts. */
  private early: VerdictBatch[] = [];
  /** Gives what `foresee` worked out, less what does not hold for the draft as it then stands. */
  recallForeseen: (() => Foreseen) | undefined;

  constructor(public draft: Draft) {
    this.activate();
  }

  of(variant: VariantId): Verdicts {
    if (variant === firstVariant) return this;
    return {
      get: (criterion, id) => this.get(keyIn(criterion, variant), id),
      isAwaited: (criterion, id) => this.isAwaited(keyIn(criterion, variant), id),
      tally: (criterion) => this.tally(keyIn(criterion, variant)),
      of: (other) => this.of(other),
    };
  }

  get(criterion: CriterionId, id: CaseId): Verdict | undefined {
    const slot = this.slots.find(id);
    return slot === undefined ? undefined : this.ledgerOf(criterion)?.get(slot);
  }

  isAwaited(criterion: CriterionId, id: CaseId): boolean {
    const slot = this.slots.find(id);
    return slot !== undefined && !!this.ledgerOf(criterion)?.isAwaited(slot);
  }

  tally(criterion: CriterionId): Tally {
    return { ...(this.ledgerOf(criterion)?.tally ?? emptyTally()) };
  }

  /** The one that follows the draft. Those of its other configurations are set aside. */
  ledgerOf(criterion: CriterionId): VerdictLedger | undefined {
    return this.active.get(criterion)?.ledger;
  }

  /** Takes new verdicts, which replace earlier ones. Given the cases graded, it need not hash them. */
  add(batch: VerdictBatch, cases?: readonly Case[]): void {
    const ledger = this.ledgerFor(batch.criterionKey);
    const { inputs, draft = this.draft } = this.activeFor(batch.criterionKey) ?? {};
    if (!this.archive.take(this.draft, batch) && !inputs) this.early.push(batch);
    batch.caseIds.forEach((id, index) => {
      const testCase = draft.case(id);
      const slot = this.slots.claim(testCase?.id ?? id);
      const graded = gradedAt(batch, index);
      const isUnchanged = inputs && testCase && testCase === cases?.[index];
      const present = isUnchanged ? graded.fingerprint : presentFingerprint(inputs, testCase);
      ledger.put(slot, graded, present);
      ledger.setAwaited(slot, false);
    });
  }

  /** Takes stored verdicts, newest batch first. False means that nothing in the batch is of use. */
  recall(batch: VerdictBatch): boolean {
    const active = this.activeFor(batch.criterionKey);
    // A judge that goes back to an earlier version finds that one's verdicts in its ledger.
    let isOfUse = this.archive.take(this.draft, batch, (id, graded) => {
      if (!active) this.ledgerFor(batch.criterionKey).put(this.slots.claim(id), graded, undefined);
    });
    if (!active) return isOfUse;
    for (const [index, id] of batch.caseIds.entries()) {
      const testCase = active.draft.case(id);
      if (!testCase) continue;
      // The case's own id string is the key, so that each batch's copy can be freed.
      const slot = this.slots.claim(testCase.id);
      if (active.ledger.current(slot)) continue;
      active.ledger.put(slot, gradedAt(batch, index), presentFingerprint(active.inputs, testCase));
      isOfUse = true;
    }
    return isOfUse;
  }

  /** Blanks cells for a run. The function returned brings back those that the run did not reach. */
  blank(criteria: readonly CriterionId[], ids: readonly CaseId[]): () => void {
    const ledgers = criteria.flatMap((criterion) => this.ledgerOf(criterion) ?? []);
    const slots = ids.map((id) => this.slots.claim(id));
    const setAwaited = (isAwaited: boolean): void => {
      for (const ledger of ledgers) for (const slot of slots) ledger.setAwaited(slot, isAwaited);
    };
    setAwaited(true);
    return () => setAwaited(false);
  }

  /** Every verdict on show, and all that the archive has of judges. */
  asBatches(): VerdictBatch[] {
    const archived = this.archive.asBatches(this.draft);
    const shown = [...this.active.values()].flatMap(({ inputs, ledger }) => {
      if (archived.some(({ criterionKey }) => criterionKey === inputs.key)) return [];
      const held = [...ledger.slots()].filter((slot) => ledger.current(slot));
      return Array.from({ length: Math.ceil(held.length / batchSize) }, (_, index) => {
        const slots = held.slice(index * batchSize, (index + 1) * batchSize);
        const graded = slots.map((slot) => ledger.current(slot) as StampedVerdict);
        return {
          criterionKey: inputs.key,
          caseIds: slots.map((slot) => this.slots.idAt(slot)),
          fingerprints: graded.map(({ fingerprint }) => fingerprint),
          verdicts: graded.map(({ verdict }) => verdict),
        };
      });
    });
    return archived.concat(shown);
  }

  follow(assignments: readonly Assignment[]): void {
    if (this.recallForeseen && assignments.length > mostAtOnce) return this.restart(this.draft);
    const touched = new Set<CaseId>();
    let isReshaped = false;
    for (const each of assignments) {
      if (each.to === 'case' || each.to === 'cell' || each.to === 'caseField') touched.add(each.id);
      else if (!['rating', 'answer', 'question', 'setting'].includes(each.to)) isReshaped = true;
    }
    if (isReshaped) this.activate();
    const slots = [...touched].flatMap((id) => this.slots.find(id) ?? []);
    for (const active of this.active.values()) this.refresh(active, slots);
  }

  restart(draft: Draft): void {
    this.draft = draft;
    this.active = new Map();
    this.activate(this.recallForeseen?.());
    this.recallForeseen = undefined;
  }

  private activate(foreseen?: Foreseen): void {
    this.archive.follow(this.draft);
    this.early = this.early.filter((batch) => !this.archive.take(this.draft, batch));
    const earlier = this.active;
    this.active = new Map();
    for (const draft of this.draft.variants) {
      for (const criterion of draft.criteria) {
        const inputs = inputsIn(draft, criterion);
        const key = keyIn(criterion.id, draft.variant);
        const active = { draft, inputs, ledger: this.ledgerFor(inputs.key) };
        this.active.set(key, active);
        // A ledger that was set aside has missed the edits made meanwhile.
        const wasAside = earlier.get(key)?.ledger !== active.ledger;
        if (wasAside) this.refresh(active, active.ledger.slots(), foreseen?.get(active.ledger));
      }
    }
  }

  private refresh(
    { draft, inputs, ledger }: Active,
    slots: Iterable<number>,
    foreseen: readonly number[] = [],
  ): void {
    for (const slot of slots) {
      if (!ledger.knows(slot)) continue;
      const present =
        foreseen[slot] || presentFingerprint(inputs, draft.case(this.slots.idAt(slot)));
      ledger.refresh(slot, present);
    }
  }

  private activeFor(key: string): Active | undefined {
    return [...this.active.values()].find(({ inputs }) => inputs.key === key);
  }

  ledgerFor(key: string): VerdictLedger {
    const ledger = this.ledgers.get(key) ?? new VerdictLedger();
    this.ledgers.set(key, ledger);
    return ledger;
  }
}
