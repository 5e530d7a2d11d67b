import { meanScore, passRate } from '#core/grading/tally';
import type { Verdict } from '#core/grading/verdict';
import type { Usage } from '#core/prompt/usage';
import { wilsonInterval, type Interval } from '#core/stats/wilson';
import type { GateDecision } from './gate';
import { tallyOf, type CaseResult, type Split } from './results';

const reportVersion = 1;

/** The figures are null for a criterion that graded nothing. */
export interface CriterionSummary {
  readonly name: string;
  readonly pass: number;
  readonly fail: number;
  readonly error: number;
  readonly skip: number;
  readonly passRate: number | null;
  readonly meanScore: number | null;
  readonly interval: Interval | null;
  /** Errors are outside the figures, which may therefore flatter. */
  readonly incomplete?: true;
}

export interface Report {
  readonly name?: string;
  readonly split?: Split;
  readonly gate: GateDecision;
  readonly criteria: readonly CriterionSummary[];
  readonly cases: readonly CaseResult[];
  /** What making the outputs took, and what the judges took; unset where nothing was called. */
  readonly usage?: { readonly outputs?: Usage; readonly judges?: Usage };
}

export function summarizeCriteria(
  criteria: readonly { readonly name: string }[],
  results: readonly CaseResult[],
): CriterionSummary[] {
  return criteria.map(({ name }, index) => {
    const tally = tallyOf(results, index);
    const { scoreSum, ...counts } = tally;
    return {
      name,
      ...counts,
      passRate: passRate(tally) ?? null,
      meanScore: meanScore(tally) ?? null,
      interval: wilsonInterval(tally.pass, tally.pass + tally.fail) ?? null,
      ...(tally.error > 0 && { incomplete: true }),
    };
  });
}

/**
 * The report file, in pieces: a large one would not fit in a string. Each case has a line of its
 * own, so that a committed report diffs well.
 */
export function* reportJson(
  { name, split, gate, criteria, cases, usage }: Report,
  snapshot: string,
): Generator<string> {
  const decision = {
    passed: gate.outcome === 'passed',
    outcome: gate.outcome,
    reasons: gate.reasons,
  };
  const head = { version: reportVersion, name, snapshot, split, gate: decision, criteria, usage };
  yield `${JSON.stringify(head, null, 2).slice(0, -'\n}'.length)},\n  "cases": [`;
  const writers = criteria.map(({ name }) => verdictWriter(name));
  let separator = '';
  for (const { id, output, made, mustPass, verdicts } of cases) {
    const { text, modelName, ...details } = made ?? { text: '' };
    const fields = JSON.stringify({ id, output, ...details, mustPass }).slice(1, -1);
    const byName = writers.map((write, index) => write(verdicts[index])).join(',');
    yield `${separator}\n    {${fields},"verdicts":{${byName}}}`;
    separator = ',';
  }
  yield '\n  ]\n}\n';
}

/** Writes `"name":{…}`. Graders share one object between equal verdicts, so runs of them are cheap. */
function verdictWriter(name: string): (verdict: Verdict | undefined) => string {
  const key = JSON.stringify(name);
  let latest: Verdict | undefined;
  let text = '';
  return (verdict) => {
    if (verdict !== latest) text = `${key}:${JSON.stringify(verdict)}`;
    latest = verdict;
    return text;
  };
}
