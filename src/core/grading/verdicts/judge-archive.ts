import type { Case, CaseId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { withKeptOutput } from '#core/model/labels/labelled-outputs';
import { splitKey } from '#core/model/variants';
import type { Verdict, VerdictBatch } from '#core/model/verdict';
import { versionsOf } from './judge-versions';
import { prepareInputs, type PreparedInputs } from './verdict-keys';
import type { StampedVerdict } from './verdict-ledger';

type ByCase = Map<CaseId, StampedVerdict[]>;

/** The case's outputs, present or kept and in any variant, that the verdict is about. */
function subjectsWith(
  draft: Draft,
  id: CaseId,
  inputs: PreparedInputs,
  graded: StampedVerdict,
): Case[] {
  return draft.variants
    .flatMap((each) => each.case(id) ?? [])
    .flatMap((each) => [
      each,
      ...(each.labelledOutputs ?? []).map((it) => withKeptOutput(each, it)),
    ])
    .filter((each) => inputs.fingerprintOf(each) === graded.fingerprint);
}

/**
 * What each version of each judge said, of kept outputs too. The sheet shows only the present
 * version's verdicts on present outputs, but the rest were paid for, and tuning compares them.
 */
export class JudgeArchive {
  /** By verdict key, with its variant. */
  private readonly held = new Map<string, ByCase>();
  private judges = new Map<string, PreparedInputs>();

  follow({ criteria, columns }: Draft): void {
    const all = criteria.flatMap((criterion) =>
      versionsOf(criterion, columns).versions.map(({ config }) =>
        prepareInputs({ ...criterion, config }, columns),
      ),
    );
    this.judges = new Map(all.map((inputs) => [inputs.key, inputs]));
  }

  holds(key: string): boolean {
    return [...this.held].some(([whole, { size }]) => size > 0 && splitKey(whole).key === key);
  }

  /** What one version said of a case, in every variant. The function returned is for one pass. */
  reader(key: string): (id: CaseId) => StampedVerdict[] {
    const parts = [...this.held].filter(([whole]) => splitKey(whole).key === key);
    return (id) => parts.flatMap(([, byCase]) => byCase.get(id) ?? []);
  }

  /**
   * Takes a judge's new verdicts or, given `onRecalled`, stored ones, which replace none and are
   * taken only for outputs that the case still has. False means that it took nothing.
   */
  take(
    draft: Draft,
    { criterionKey, caseIds, fingerprints, verdicts }: VerdictBatch,
    onRecalled?: (id: CaseId, graded: StampedVerdict) => void,
  ): boolean {
    const { key, variant } = splitKey(criterionKey);
    const inputs = this.judges.get(key);
    if (!inputs) return false;
    const byCase: ByCase = this.held.get(criterionKey) ?? new Map<CaseId, StampedVerdict[]>();
    this.held.set(criterionKey, byCase);
    let isTaken = false;
    for (const [index, id] of caseIds.entries()) {
      const graded = {
        fingerprint: fingerprints[index] as number,
        verdict: verdicts[index] as Verdict,
      };
      const all = byCase.get(id) ?? [];
      const others = all.filter(({ fingerprint }) => fingerprint !== graded.fingerprint);
      if (onRecalled) {
        if (others.length < all.length) continue;
        const subjects = subjectsWith(draft, id, inputs, graded);
        if (subjects.length === 0) continue;
        if (subjects.some((each) => each === draft.of(variant).case(id))) onRecalled(id, graded);
      }
      byCase.set(id, [graded, ...others]);
      isTaken = true;
    }
    return isTaken;
  }

  /** Less the verdicts on text that is gone. */
  asBatches(draft: Draft): VerdictBatch[] {
    return [...this.held].flatMap(([criterionKey, byCase]) => {
      const inputs = this.judges.get(splitKey(criterionKey).key);
      const all = [...byCase]
        .flatMap(([id, each]) => each.map((graded) => ({ id, ...graded })))
        .filter((each) => inputs && subjectsWith(draft, each.id, inputs, each).length > 0);
      const batches: VerdictBatch[] = [];
      while (all.length > 0) {
        const some = all.splice(-2000);
        batches.push({
          criterionKey,
          caseIds: some.map(({ id }) => id),
          fingerprints: some.map(({ fingerprint }) => fingerprint),
          verdicts: some.map(({ verdict }) => verdict),
        });
      }
      return batches;
    });
  }
}
