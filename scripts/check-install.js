// Installs the package as a user would, from a tarball and from git, and tries each.
// With --built, the tarball takes dist/ as it stands.
import assert from 'node:assert/strict';
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { projectFolder } from './run.js';

const mostMegabytes = 70;
const scratch = fs.mkdtempSync(join(tmpdir(), 'goldsheet-install-'));

/**
 * @param {string} cwd
 * @param {string} program
 * @param {string[]} args
 */
function outputOf(cwd, program, ...args) {
  return execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' });
}

function tarball() {
  const flags = process.argv.includes('--built') ? ['--ignore-scripts'] : [];
  const folder = fs.mkdtempSync(join(scratch, 'pack-'));
  outputOf(projectFolder, 'npm', 'pack', '--pack-destination', folder, ...flags);
  return join(folder, ...fs.readdirSync(folder));
}

/** A repository of the working files, so that changes are checked before they are committed. */
function gitUrl() {
  const folder = fs.mkdtempSync(join(scratch, 'git-'));
  const names = outputOf(projectFolder, 'git', 'ls-files', '-coz', '--exclude-standard');
  for (const name of names.split('\0').filter(Boolean)) {
    const source = join(projectFolder, name);
    if (fs.existsSync(source)) fs.cpSync(source, join(folder, name));
  }
  const settings = ['user.name=check', 'user.email=check@example.com', 'commit.gpgSign=false'];
  outputOf(folder, 'git', 'init');
  outputOf(folder, 'git', 'add', '.');
  outputOf(folder, 'git', ...settings.flatMap((each) => ['-c', each]), 'commit', '-qm', 'Check');
  return `git+${pathToFileURL(folder).href}`;
}

/** @param {string} modules */
function checkContents(modules) {
  const visible = (/** @type {string} */ path) =>
    fs.readdirSync(join(modules, path)).filter((name) => !name.startsWith('.'));
  // The team server's SQLite is native, so it cannot be bundled. It is optional.
  const sqlite = ['@libsql', '@neon-rs', 'detect-libc', 'libsql'];
  const others = visible('.').filter((name) => !sqlite.includes(name));
  assert.deepEqual(others, ['goldsheet']);
  assert.deepEqual(visible('goldsheet').sort(), ['LICENSE', 'README.md', 'dist', 'package.json']);
  for (const [part, library] of Object.entries({
    app: 'react',
    cli: 'commander',
    library: 'zod',
  })) {
    const notices = fs.readFileSync(join(modules, 'goldsheet/dist', part, 'licenses.md'), 'utf8');
    assert.ok(notices.includes(`## ${library} `), `The ${part} lacks ${library}’s licence.`);
  }
  const bytes = fs
    .readdirSync(modules, { recursive: true, encoding: 'utf8' })
    .reduce((sum, name) => sum + fs.lstatSync(join(modules, name)).size, 0);
  assert.ok(bytes <= mostMegabytes * 1e6, `${bytes} bytes is over ${mostMegabytes} MB.`);
  return bytes / 1e6;
}

/**
 * @param {string} cwd
 * @param {string} command
 * @param {string[]} args
 * @param {(address: string, printed: string) => Promise<void>} check
 */
async function whileServing(cwd, command, args, check) {
  const server = spawn(command, [...args, '--port', '0'], {
    cwd,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const ended = once(server, 'exit');
  try {
    const printed = String(await Promise.race([once(server.stdout, 'data'), ended]));
    const address = /http:\/\/[^/\s]+/.exec(printed)?.[0];
    assert.ok(address, 'The server printed no address.');
    await check(address, printed);
  } finally {
    server.kill();
    await ended;
  }
}

/** @param {string} address */
async function checkApp(address) {
  const script = /<script[^>]* src="(.+?)"/.exec(await (await fetch(address)).text())?.[1];
  assert.ok(script, 'The page has no script.');
  const reply = await fetch(new URL(script, address));
  assert.match(reply.headers.get('content-type') ?? '', /javascript/);
  assert.notEqual(await reply.text(), '');
}

/**
 * It prints the owner's link only once its SQLite file has stored it.
 * @param {string} address
 * @param {string} printed
 */
async function checkTeam(address, printed) {
  assert.match(printed, /#\/join\//);
  assert.equal((await fetch(`${address}/health`)).status, 200);
  await checkApp(address);
}

const failingTest = `test('capitals', async () => {
  const report = await evaluate({
    cases: [{ id: 'jp', gold: '東京' }],
    task: async () => '京都',
    criteria: [
      { name: 'Right', type: 'equals', expected: { column: 'gold' } },
      { name: 'Short', type: 'javascript', code: 'return output.length < 3' },
    ],
  });
  assertPassed(report);
});
test('the sample', async () => assertPassed(await evaluateSuite('suite.yaml')));`;

/**
 * Each runner, with no set-up, shows why one test failed and passes the other.
 * @param {string} folder
 * @param {boolean} withAll Otherwise only Node's own, which needs no install.
 */
function checkTestRunners(folder, withAll) {
  const notices = fs.readFileSync(
    join(folder, 'node_modules/goldsheet/dist/library/licenses.md'),
    'utf8',
  );
  assert.doesNotMatch(notices, /^## (react|dexie|zustand|comlink) /m);
  const exposed = outputOf(folder, 'node', '-p', "Object.keys(require('goldsheet')).sort().join()");
  assert.equal(exposed.trim(), 'assertPassed,evaluate,evaluateSuite,readCases');
  if (withAll) outputOf(folder, 'npm', 'install', '--prefer-offline', '--no-audit', 'jest@30.2.0');
  const names = '{ assertPassed, evaluate, evaluateSuite }';
  const importing = `import ${names} from 'goldsheet';`;
  /** @type {[file: string, head: string, command: string[], passed: RegExp][]} */
  const runners = [
    [
      'node.test.mjs',
      `${importing} import test from 'node:test';`,
      ['--test', '--test-reporter=tap'],
      /# pass 1/,
    ],
    [
      'jest.test.cjs',
      `const ${names} = require('goldsheet');`,
      ['node_modules/jest/bin/jest.js'],
      /1 passed/,
    ],
    [
      'vitest.test.mjs',
      importing,
      [join(projectFolder, 'node_modules/vitest/vitest.mjs'), 'run', '--globals'],
      /1 passed/,
    ],
  ];
  for (const [file, head, command, passed] of withAll ? runners : runners.slice(0, 1)) {
    fs.writeFileSync(join(folder, file), `${head}\n${failingTest}`);
    const { status, output } = spawnSync(process.execPath, [...command, file], {
      cwd: folder,
      encoding: 'utf8',
    });
    const said = output.join('');
    assert.equal(status, 1, said);
    for (const part of [/FAIL Right: Expected 東京, got 京都/, /Short +1 +0 +0/, passed])
      assert.match(said, part);
  }
}

try {
  for (const [name, source] of Object.entries({ 'a tarball': tarball, git: gitUrl })) {
    const began = Date.now();
    const folder = fs.mkdtempSync(join(scratch, 'user-'));
    fs.writeFileSync(join(folder, 'package.json'), '{}');
    outputOf(folder, 'npm', 'install', '--save-dev', '--prefer-offline', '--no-audit', source());
    const megabytes = checkContents(join(folder, 'node_modules'));

    const command = join(folder, 'node_modules/.bin/goldsheet');
    await whileServing(folder, command, ['--no-open'], checkApp);
    await whileServing(folder, command, ['team', '--data', 'team'], checkTeam);
    fs.cpSync(join(projectFolder, 'data/support-triage'), folder, { recursive: true });
    assert.match(outputOf(folder, command, 'eval', 'suite.yaml'), /Gate passed/i);
    outputOf(folder, command, 'init', 'evals');
    assert.match(outputOf(folder, command, 'eval', 'evals/suite.yaml'), /Gate passed/i);
    checkTestRunners(folder, source === tarball);
    const seconds = Math.round((Date.now() - began) / 1000);
    console.log(
      `From ${name}: ${megabytes.toFixed(1)} MB, the command, the team server and the library work (${seconds} s).`,
    );
  }
} finally {
  fs.rmSync(scratch, { recursive: true, force: true });
}
