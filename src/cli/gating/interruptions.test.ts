import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  watch,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { lacks } from '#node/testing/programs';
import { commandPath, goldsheet, startEval, statuses } from '../testing/command';
import { equalsBest, serverForTest, suiteFolder } from '../testing/suites';

const criteria = `criteria: [${equalsBest}]`;
const recorded = `output: { column: country }\n${criteria}`;
const local = (server) =>
  `models: { local: { provider: openai-compatible, baseUrl: "${server.baseUrl}", model: small } }`;
const asking = (server) =>
  `${local(server)}\noutput: { prompt: { model: local, messages: ["{{ country }}"] } }\n${criteria}`;
const spent = {
  status: 429,
  body: { error: { code: 'insufficient_quota', message: 'No credit' } },
};
const lines = (count) => `{"q":"${'x'.repeat(100)}"}\n`.repeat(count);
const contents = (folder) =>
  readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]);

test.each([
  ['eval suite.yaml --report old.json'],
  ['eval suite.yaml --junit old.json'],
  ['convert a.jsonl --to jsonl -o a.jsonl'],
])('a write that fails midway leaves the old file: %s', (words) => {
  const folder = suiteFolder(recorded, { 'old.json': 'old', 'a.jsonl': lines(50) });
  const before = contents(folder);
  // A limit of 512 bytes on each file stands in for a full disk.
  const args = ['-c', `ulimit -f 1; exec "$0" "$1" ${words}`, process.execPath, commandPath];
  const { status, stderr } = spawnSync('sh', args, { cwd: folder, encoding: 'utf8' });
  expect([status, stderr]).toEqual([2, expect.stringContaining('file too large')]);
  expect(contents(folder)).toEqual(before);
});

test('SIGTERM while writing leaves a whole file, and nothing beside it', async () => {
  const count = 60_000;
  const folder = suiteFolder(recorded, { 'a.jsonl': lines(count) });
  const names = readdirSync(folder);
  const args = [commandPath, 'convert', 'a.jsonl', '--to', 'jsonl', '-o', 'a.jsonl'];
  const child = spawn(process.execPath, args, { cwd: folder });
  const watcher = watch(folder, () => (watcher.close(), child.kill('SIGTERM')));
  await once(child, 'close');
  expect(readdirSync(folder)).toEqual(names);
  expect(readFileSync(join(folder, 'a.jsonl'), 'utf8').split('\n').length).toBe(count + 1);
});

test('a link, a file’s permissions and /dev/stdout stay what they are', () => {
  const folder = suiteFolder(recorded, { 'real.json': 'old' });
  chmodSync(join(folder, 'real.json'), 0o600);
  symlinkSync('real.json', join(folder, 'link.json'));
  const script = 'exec "$0" "$1" eval suite.yaml --report link.json --junit /dev/stdout | cat';
  const { stdout } = spawnSync('sh', ['-c', script, process.execPath, commandPath], {
    cwd: folder,
    encoding: 'utf8',
  });
  expect(stdout).toContain('<testsuites');
  expect(lstatSync(join(folder, 'link.json')).isSymbolicLink()).toBe(true);
  expect(statSync(join(folder, 'real.json')).mode & 0o777).toBe(0o600);
  expect(JSON.parse(readFileSync(join(folder, 'real.json'), 'utf8')).version).toBe(1);
});

test('a report that cannot be written is refused before any call', async () => {
  const server = await serverForTest();
  const folder = suiteFolder(asking(server));
  for (const path of [folder, join(folder, 'suite.yaml', 'junit.xml')]) {
    const { status, stderr } = await startEval(folder, ['--junit', path]);
    expect([status, stderr]).toEqual([2, expect.stringContaining(`Cannot write ${path}`)]);
  }
  expect(server.chats).toEqual([]);
});

test('a report replaces neither the suite’s own files nor another report', () => {
  const folder = suiteFolder(recorded);
  const before = contents(folder);
  const clashes = [
    ...before.map(([name]) => ['--report', `./${name}`]),
    ['--report', 'x', '--junit', 'x'],
  ];
  for (const flags of clashes) {
    const { status, stderr } = goldsheet(['eval', 'suite.yaml', ...flags], folder);
    expect([status, stderr]).toEqual([2, expect.stringContaining('would replace')]);
  }
  expect(contents(folder)).toEqual(before);
});

test('a quota that runs out leaves a partial report, which is blocked and is no baseline', async () => {
  const server = await serverForTest();
  server.onChat = () => 'Lima';
  const folder = suiteFolder(`${asking(server)}\ngate: { errors: fail, minPassRate: 0 }`);
  const flags = ['--concurrency', '1', '--no-cache'];
  const baseline = join(folder, 'baseline.json');
  const whole = JSON.stringify((await startEval(folder, flags)).report);
  writeFileSync(baseline, whole);

  server.onChat = ({ prompt }) => (prompt === 'Perú' ? 'Lima' : spent);
  const { status, stdout, report } = await startEval(folder, flags);
  expect([status, stdout]).toEqual([2, expect.stringContaining('The run stopped early')]);
  expect(report).toMatchObject({
    stopped: expect.stringContaining('No credit'),
    gate: { passed: false, outcome: 'blocked' },
  });
  expect(statuses(report, report.criteria[0].name).slice(0, 2)).toEqual(['pass', 'error']);
  expect(goldsheet(['gate', 'suite.yaml', 'report.json'], folder).status).toBe(2);
  expect(goldsheet(['eval', 'suite.yaml', '--baseline', 'report.json'], folder).stderr).toContain(
    'is no baseline',
  );

  await startEval(folder, [...flags, '--report', baseline]);
  expect(readFileSync(baseline, 'utf8')).toBe(whole);
  expect(JSON.parse(readFileSync(`${baseline}.partial`, 'utf8')).stopped).toContain('No credit');
});

test('so does one that runs out while a judge is grading', async () => {
  const server = await serverForTest();
  server.onChat = ({ prompt }) => (prompt.includes('Perú') ? '{"reason":"Sí","pass":true}' : spent);
  const judge =
    'criteria: [{ name: Fine, type: judge, model: local, rubric: It is fine., input: false }]';
  const folder = suiteFolder(`${local(server)}\noutput: { column: country }\n${judge}`);
  const { status, report } = await startEval(folder, ['--concurrency', '1']);
  expect([status, ...statuses(report, 'Fine').slice(0, 2)]).toEqual([2, 'pass', 'error']);
});

const running = (script) =>
  suiteFolder(`output: { command: [sh, -c, ${JSON.stringify(script)}] }\n${criteria}`);

test.skipIf(lacks('ps'))(
  'a command is done when its program ends, and what it started ends with it',
  async () => {
    const folder = running('sleep 400 & echo $! >> children; echo Lima');
    const { report } = await startEval(folder);
    expect(report.cases[0].output).toBe('Lima');
    const children = readFileSync(join(folder, 'children'), 'utf8').trim().split('\n');
    const states = () =>
      spawnSync('ps', ['-o', 'stat=', '-p', children.join(',')], { encoding: 'utf8' }).stdout;
    await vi.waitFor(() => expect(states()).not.toMatch(/^\s*[RS]/m), 10_000);
  },
);

test('a command speaks UTF-8, and other bytes are an error', async () => {
  const told = await startEval(running('echo $PYTHONIOENCODING'));
  expect(told.report.cases[0].output).toBe('utf-8');
  const latin = await startEval(running(String.raw`printf 'caf\351'`));
  expect(latin.report.cases[0].error).toContain('not UTF-8');
});
