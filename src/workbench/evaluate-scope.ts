import type { Case, CaseId, Criterion, CriterionId } from '#core/dataset/model';
import { costsTokens, paidCallsPerCase } from '#core/grading/traits';
import type { Workbench } from './workbench';

export interface Scope {
  readonly criterionIds?: readonly CriterionId[];
  readonly caseIds?: readonly CaseId[];
  /** Paid criteria grade only the cases that lack a verdict or have an error. */
  readonly onlyMissing?: boolean;
  /** The user has been told of the paid calls already. */
  readonly confirmed?: boolean;
  /** Called if the grading was neither cancelled nor stopped. */
  readonly onFinished?: () => void;
}

export interface PaidWork {
  readonly criterion: Criterion;
  readonly cases: readonly Case[];
}

export function criteriaIn({ draft }: Workbench, { criterionIds }: Scope): Criterion[] {
  return draft.criteria.filter(({ id }) => criterionIds?.includes(id) ?? true);
}

/** Only those with an output. */
export function casesIn({ draft }: Workbench, { caseIds }: Scope): Case[] {
  const chosen = caseIds?.flatMap((id) => draft.case(id) ?? []) ?? draft.cases;
  return chosen.filter(({ output }) => output);
}

export function paidWorkIn(workbench: Workbench, scope: Scope): PaidWork[] {
  const criteria = criteriaIn(workbench, scope).filter(({ config }) => costsTokens(config));
  const all = criteria.length > 0 ? casesIn(workbench, scope) : [];
  return criteria.map((criterion) => {
    const isMissing = ({ id }: Case): boolean =>
      (workbench.verdicts.get(criterion.id, id)?.status ?? 'error') === 'error';
    return { criterion, cases: scope.onlyMissing ? all.filter(isMissing) : all };
  });
}

/** At most. An output that could not be made is not sent. */
export function paidCallsFor(work: readonly PaidWork[]): number {
  let calls = 0;
  for (const { criterion, cases } of work) {
    const sent = cases.filter(({ output }) => output?.error === undefined);
    calls += sent.length * paidCallsPerCase(criterion.config);
  }
  return calls;
}
