import { markDue } from '#core/commands/marks';
import { costsTokens } from '#core/grading/descriptors';
import { paidCallsIn } from '#core/grading/rival';
import {
  devCases,
  type CriterionId,
  type Case,
  type CaseId,
  type Criterion,
  type VariantId,
} from '#core/model/dataset';
import { outputIn } from '#core/model/variants';
import { counted } from '#core/model/wording';
import type { Claim } from '#workbench/session/jobs';
import type { Scope } from '#workbench/session/state';
import type { Workbench } from '#workbench/session/workbench';
import { editInParts } from './edit-in-parts';

interface PaidWork {
  readonly variant: VariantId;
  readonly criterion: Criterion;
  readonly cases: readonly Case[];
  readonly callsPerCase: number;
}

export function variantsIn(workbench: Workbench, { variants }: Scope): Workbench[] {
  return variants?.map((id) => workbench.of(id)) ?? [workbench];
}

export function criteriaIn({ draft }: Workbench, { criterionIds }: Scope): Criterion[] {
  return draft.criteria.filter(({ id }) => criterionIds?.includes(id) ?? true);
}

function sparesHoldout({ frozen }: Workbench, { caseIds, withHoldout }: Scope): boolean {
  return !caseIds && !withHoldout && frozen?.kind !== 'run';
}

/** Only those with an output. */
export function casesIn(workbench: Workbench, scope: Scope): Case[] {
  const { draft } = workbench;
  const chosen = scope.caseIds ? draft.casesWith(scope.caseIds) : draft.cases;
  return (sparesHoldout(workbench, scope) ? devCases(chosen) : chosen).filter(
    ({ output }) => output,
  );
}

export function holdoutLeftOut(workbench: Workbench, scope: Scope): Case[] {
  if (!sparesHoldout(workbench, scope)) return [];
  const all = variantsIn(workbench, scope);
  return workbench.draft.cases.filter(
    (each) => each.holdout && all.some(({ variant }) => outputIn(each, variant)),
  );
}

/** Says so if the scope leaves holdout cases out, and offers to grade them. */
export function offerHoldout(
  workbench: Workbench,
  scope: Scope,
  grade: (workbench: Workbench, scope: Scope) => Promise<void>,
): boolean {
  const caseIds = holdoutLeftOut(workbench, scope).map(({ id }) => id);
  if (caseIds.length === 0) return false;
  const run = (): void => void grade(workbench, { ...scope, caseIds, confirmed: false });
  workbench.notify({
    text: `Left out ${counted(caseIds.length, 'holdout case')}.`,
    actions: [{ label: 'Evaluate the holdout', run, isPaid: true }],
  });
  return true;
}

export function lacksVerdict({ draft, verdicts }: Workbench, id: CaseId): boolean {
  return draft.criteria.some((criterion) => !verdicts.get(criterion.id, id));
}

export function paymentRule(
  { verdicts }: Pick<Workbench, 'verdicts'>,
  { onlyMissing }: Scope,
): (criterion: CriterionId, testCase: Case) => boolean {
  return (criterion, { id }) =>
    !onlyMissing || (verdicts.get(criterion, id)?.status ?? 'error') === 'error';
}

export function paidWorkIn(workbench: Workbench, scope: Scope): PaidWork[] {
  const criteria = criteriaIn(workbench, scope).filter(({ config }) => costsTokens(config));
  if (criteria.length === 0) return [];
  return variantsIn(workbench, scope).flatMap((own) => {
    const all = casesIn(own, scope);
    const isWorthPaying = paymentRule(own, scope);
    return criteria.map((criterion) => {
      const cases = all.filter((each) => isWorthPaying(criterion.id, each));
      const callsPerCase = paidCallsIn(criterion.config, own.draft.settings);
      return { variant: own.variant, criterion, cases, callsPerCase };
    });
  });
}

/** At most. An output that could not be made is not sent. */
export function paidCallsFor(work: readonly PaidWork[]): number {
  let calls = 0;
  for (const { cases, callsPerCase } of work) {
    const sent = cases.filter(({ output }) => output?.error === undefined);
    calls += sent.length * callsPerCase;
  }
  return calls;
}

export function clearGradingDue(workbench: Workbench, scope: Scope): Promise<void> {
  const due = casesIn(workbench, scope).filter(({ gradingDue }) => gradingDue);
  return editInParts(due, (part) => {
    const graded = part.map(({ id }) => id).filter((id) => !lacksVerdict(workbench, id));
    workbench.sheet.applyWithoutUndo(
      workbench.own((draft) => markDue(draft, graded, 'gradingDue', undefined)),
    );
  });
}

/** Free grading claims nothing, as a second one costs nothing. */
export function gradingClaims(workbench: Workbench, scope: Scope): Claim[] {
  return criteriaIn(workbench, scope)
    .filter(({ config }) => costsTokens(config))
    .map(({ id, config }) => ({
      action: `Grading with “${config.name}”`,
      key: id,
      ids: scope.caseIds,
      isPaid: true,
    }));
}
