import { expose } from 'comlink';
import { compareRuns, type ComparisonSummary, type RunComparison } from '#core/evals/compare';
import { Problem } from '#core/model/problem';
import { loadRun } from '#storage/evals/frozen-sheets';

// It lives as long as the page, which asks for the changed cases a few at a time.
let comparison: RunComparison | undefined;

async function compare(baseline: string, candidate: string): Promise<ComparisonSummary> {
  const runs = await Promise.all([loadRun(baseline), loadRun(candidate)]);
  const unfinished = runs.find(({ run }) => !run.figures);
  if (unfinished)
    throw new Problem(`Run ${unfinished.run.number} is not finished. Open it to resume.`);
  comparison = compareRuns(runs);
  return comparison.summary;
}

const changes: RunComparison['changes'] = (...page) => comparison?.changes(...page) ?? [];

const runComparisonWork = { compare, changes };
export type RunComparisonWork = typeof runComparisonWork;

expose(runComparisonWork);
