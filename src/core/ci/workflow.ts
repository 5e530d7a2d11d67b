import { stringify } from 'yaml';
import type { Suite } from '#core/evals/suite';
import { secretsNeeded } from '#core/evals/suite-keys';

export function secretNames(suite: Suite): string[] {
  return [...new Set(secretsNeeded(suite).flatMap(([, names]) => names.slice(0, 1)))];
}

export function gateCommand(hasBaseline: boolean): string {
  return `node goldsheet.mjs eval suite.yaml${hasBaseline ? ' --baseline baseline.json' : ''}`;
}

/** Of users' text it holds only `slug`, which has nothing that a shell or GitHub would read. */
export function workflowText(slug: string, suite: Suite, hasBaseline: boolean): string {
  const folder = `evals/${slug}`;
  const secrets = secretNames(suite).map((name) => [name, `\${{ secrets.${name} }}`] as const);
  const evenIfFailed = '${{ !cancelled() }}';
  const steps = [
    { uses: 'actions/checkout@v4' },
    { uses: 'actions/setup-node@v4', with: { 'node-version': 22 } },
    {
      name: 'Grade and gate',
      run: `${gateCommand(hasBaseline)} --report results/report.json --junit results/junit.xml --markdown results/summary.md`,
      env: secrets.length > 0 ? Object.fromEntries(secrets) : undefined,
    },
    {
      name: 'Publish the summary',
      if: evenIfFailed,
      run: 'if [ -f results/summary.md ]; then cat results/summary.md >> "$GITHUB_STEP_SUMMARY"; fi',
    },
    {
      name: 'Publish the report and the JUnit file',
      if: evenIfFailed,
      uses: 'actions/upload-artifact@v4',
      with: { name: `goldsheet-${slug}`, path: `${folder}/results` },
    },
  ];
  const defaults = { run: { 'working-directory': folder } };
  return stringify(
    {
      name: `Goldsheet ${slug}`,
      on: ['pull_request', 'workflow_dispatch'],
      permissions: { contents: 'read' },
      jobs: { gate: { 'runs-on': 'ubuntu-latest', defaults, steps } },
    },
    { lineWidth: 0 },
  );
}
