import { stringify } from 'yaml';
import { modelUses, secretNames } from '#core/suite/keys';
import type { Suite } from '#core/suite/suite';

export const forkNote =
  'GitHub gives no secrets to a pull request from a fork, so the gate cannot run there. Review the change, then push it to a branch of this repository.';

/** The names of a suite's file and of its baseline's, which are in one folder. */
export interface SuiteNames {
  readonly suite: string;
  readonly baseline: string;
}

const usualNames: SuiteNames = { suite: 'suite.yaml', baseline: 'baseline.json' };

export function gateCommand(hasBaseline: boolean, { suite, baseline } = usualNames): string {
  const word = (name: string): string => (name.includes(' ') ? `'${name}'` : name);
  return `node goldsheet.mjs eval ${word(suite)}${hasBaseline ? ` --baseline ${word(baseline)}` : ''}`;
}

/** Whether neither a shell nor GitHub would read anything into the path, spaces apart. */
export function fitsWorkflow(suitePath: string): boolean {
  return suitePath.split('/').every((step) => /^[\p{L}\p{N}_.][\p{L}\p{M}\p{N}_. -]*$/u.test(step));
}

/** With its last slash, and empty at the top of the repository. */
export const folderOf = (suitePath: string): string => suitePath.replace(/[^/]*$/, '');

/** Of users' text it holds only `slug` and the names of a `suitePath` that passes `fitsWorkflow`. */
export function workflowText(
  slug: string,
  suite: Suite,
  hasBaseline: boolean,
  suitePath = `evals/${slug}/suite.yaml`,
  names = usualNames,
): string {
  const within = folderOf(suitePath);
  const secrets = secretNames(suite).map((name) => [name, `\${{ secrets.${name} }}`] as const);
  const evenIfFailed = '${{ !cancelled() }}';
  const cachePrefix = `goldsheet-${slug}--`;
  // A cache is never overwritten, so each attempt saves its own and starts from the latest.
  const cache = {
    path: `${within}.goldsheet-cache`,
    key: `${cachePrefix}\${{ github.run_id }}-\${{ github.run_attempt }}`,
  };
  const asksModels = modelUses(suite).length > 0;
  const steps = [
    { uses: 'actions/checkout@v6' },
    { uses: 'actions/setup-node@v6', with: { 'node-version': 24, 'package-manager-cache': false } },
    // It fails, because a skipped job would count as a passed check.
    secrets.length > 0 && {
      name: 'Explain that a fork has no secrets',
      if: "github.event_name == 'pull_request' && github.event.pull_request.head.repo.full_name != github.repository",
      run: `echo "::error::${forkNote}" && exit 1`,
    },
    asksModels && {
      name: 'Restore the models’ replies',
      uses: 'actions/cache/restore@v5',
      with: { ...cache, 'restore-keys': cachePrefix },
    },
    {
      name: 'Grade and gate',
      run: `${gateCommand(hasBaseline, names)} --report results/report.json --junit results/junit.xml --markdown results/summary.md`,
      env: secrets.length > 0 ? Object.fromEntries(secrets) : undefined,
    },
    asksModels && {
      name: 'Keep the replies, even of a run that failed or was cancelled',
      if: '${{ always() }}',
      uses: 'actions/cache/save@v5',
      with: cache,
    },
    {
      name: 'Publish the summary',
      if: evenIfFailed,
      run: 'if [ -f results/summary.md ]; then cat results/summary.md >> "$GITHUB_STEP_SUMMARY"; fi',
    },
    {
      name: 'Publish the report and the JUnit file',
      if: evenIfFailed,
      uses: 'actions/upload-artifact@v7',
      with: { name: `goldsheet-${slug}`, path: `${within}results` },
    },
  ].filter(Boolean);
  const defaults = { run: { 'working-directory': within.slice(0, -1) || '.' } };
  return stringify(
    {
      name: `Goldsheet ${slug}`,
      on: ['pull_request', 'workflow_dispatch'],
      permissions: { contents: 'read' },
      concurrency: { group: `goldsheet-${slug}-\${{ github.ref }}`, 'cancel-in-progress': true },
      jobs: { gate: { 'runs-on': 'ubuntu-latest', defaults, steps } },
    },
    { lineWidth: 0 },
  );
}
