import type { Assignment } from '../change';
import type { Case, CaseId, Criterion, CriterionId } from '../dataset';
import type { Draft } from '../draft';
import { withValue } from '../entries';
import { stepThrough, type Steps } from '../lists/steps';

/** An output that a judge is shown, with the verdict that it should have. */
export interface Example {
  readonly input?: string;
  readonly output: string;
  /** Whether it meets the rubric. */
  readonly pass: boolean;
  readonly reason?: string;
  /** The case that it was made from, which is not sent. */
  readonly case?: CaseId;
}

type Config = Criterion['config'];

export function examplesOf(config: Config): readonly Example[] {
  return (config as { examples?: readonly Example[] }).examples ?? [];
}

/** With none the field is unset, so that the judge has the hashes that it had before any. */
export function withExamples(config: Config, examples: readonly Example[]): Config {
  return withValue(config, ['examples'], examples[0] && examples);
}

/** Up to this length, an output such as “Yes” can be right for one input and wrong for another. */
export const shortOutput = 30;

/** Also a copy of that case, since a suite or another dataset gives it another id. */
function isFrom({ input, output, case: id }: Example, testCase: Case): boolean {
  if (id === testCase.id) return true;
  const variants = [testCase, ...Object.values(testCase.others ?? {})];
  if (!variants.some((it) => it.output?.text === output)) return false;
  if (!input) return true;
  const whole = `\n${input}\n`;
  const rest = Object.values(testCase.cells)
    .filter(Boolean)
    .sort((a, b) => b.length - a.length)
    .reduce((text, cell) => text.replaceAll(`\n${cell}\n`, '\n\n'), whole);
  // Several columns are each under their name. A shared topic and a “Yes” do not make one case.
  return rest !== whole && (output.length > shortOutput || !/^\S+:\n./m.test(rest));
}

/** The same object if none of its examples is from a holdout case among these. */
export function withoutHoldout(config: Config, cases: readonly Case[]): Config {
  const all = examplesOf(config);
  const left = all.filter((each) => !cases.some((it) => it.holdout && isFrom(each, it)));
  return left.length === all.length ? config : withExamples(config, left);
}

/** Whether the assignment gave the criterion an example that it did not have. */
function teaches(each: Assignment, id: CriterionId): boolean {
  if (each.to === 'criterion') return each.id === id;
  if (each.to !== 'criterionField' || each.field !== 'config' || each.id !== id) return false;
  const had = each.before ? examplesOf(each.before) : [];
  return !!each.after && examplesOf(each.after).some((example) => !had.includes(example));
}

const mayEnterHoldout = (each: Assignment): each is Assignment & { id: CaseId } =>
  each.to === 'case' || (each.to === 'caseField' && each.field === 'holdout');

/** No step leaves an example whose case is in the holdout, whichever of the two came first. */
export function* dropHeldExamples(draft: Draft, step: readonly Assignment[]): Steps<Assignment[]> {
  const dropped: Assignment[] = [];
  for (const { id, config: before } of draft.criteria) {
    if (examplesOf(before).length === 0) continue;
    let after = before;
    let isTaught = false as boolean;
    const check = (caseId: CaseId): void => {
      const testCase = draft.case(caseId);
      if (testCase?.holdout) after = withoutHoldout(after, [testCase]);
    };
    yield* stepThrough(step, (each) => {
      if (mayEnterHoldout(each)) check(each.id);
      else isTaught ||= teaches(each, id);
    });
    if (isTaught) yield* stepThrough(draft.caseIds, check);
    if (after !== before)
      dropped.push({ to: 'criterionField', id, field: 'config', before, after });
  }
  return dropped;
}
