import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { shortPath } from './short-path';
import { evalCommand, serveCommand } from './wording';

test.skipIf(process.platform === 'win32')('a shell reads the suite’s path back as it is', () => {
  for (const suite of ['/a/suite.yaml', `/my évals/it's "$HOME" \`true\` *;\\\n/suite.yaml`]) {
    const script = `goldsheet() { printf '%s|' "$@"; }; ${serveCommand({ suite }, '4000')}`;
    const words = execFileSync('sh', ['-c', script], { encoding: 'utf8' });
    expect(words).toBe(`serve|${suite}|--port|4000|`);
  }
});

test.skipIf(process.platform === 'win32')('so it does the names in the gate’s command', () => {
  const script = `goldsheet() { printf '%s|' "$@"; }; ${evalCommand("/a/-it's $HOME.yaml", true)}`;
  expect(execFileSync('sh', ['-c', script], { encoding: 'utf8' })).toBe(
    "eval|./-it's $HOME.yaml|--baseline|./-it's $HOME.baseline.json|",
  );
});

test('a Windows path is quoted for PowerShell, and commands stay allowed', () => {
  const folder = { versions: {}, allowsCommands: true };
  expect(serveCommand({ suite: 'C:\\it’s $x\\suite.yaml', folder }, '1')).toBe(
    "goldsheet serve 'C:\\it’’s $x\\suite.yaml' --port 1 --allow-commands",
  );
});

test('a short path keeps a file name only if it tells suites apart', () => {
  const paths = ['/repo/evals/support/suite.yaml', 'C:\\repo\\evals\\tone.yaml', '/suite.yaml'];
  expect(paths.map(shortPath)).toEqual(['evals/support', 'evals/tone.yaml', 'suite.yaml']);
});
