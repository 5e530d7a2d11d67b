import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { basename, delimiter, dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parse, stringify } from 'yaml';
import { startFakeServer } from '#providers/testing/fake-server';
import { scripts, version } from '../../package.json';
import { commandPath, folderWith, goldsheet, startEval } from './testing/command';
import {
  blocksOf,
  commandsOf,
  projectFolder,
  projectFor,
  readPage,
  runInProject,
} from './testing/manual';

const filesIn = (folder, pattern) =>
  readdirSync(join(projectFolder, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => pattern.test(name))
    .map((name) => join(folder, name));

const pages = ['README.md', 'data/README.md', ...filesIn('docs', /\.md$/)];
const guides = filesIn('docs/guides', /\.md$/);
// e2e/tutorial.spec.ts follows the tutorial.
const blocks = pages.filter((page) => page !== 'docs/tutorial.md').flatMap(blocksOf);
const written = (...languages) =>
  blocks.filter(({ language, file }) => !file && languages.includes(language));

function removedLater(folder) {
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

async function expectToServe(flags, cwd) {
  const server = spawn(process.execPath, [commandPath, ...flags, '--port', '0'], { cwd });
  onTestFinished(() => void server.kill());
  const [said] = await Promise.race([once(server.stdout, 'data'), once(server, 'close')]);
  expect(String(said)).toMatch(/^Goldsheet(’s team server)? is at/);
}

/** The project's scripts have checks of their own, and `npm run check-install` does the installs. */
function expectKnownToNpm(command) {
  const [, verb, script] = command.split(' ');
  expect(['run', 'start', 'test', 'pack', 'install', 'ci', 'link']).toContain(verb);
  if (verb === 'run') expect(Object.keys(scripts)).toContain(script);
  if (command.endsWith('.tgz')) expect(command).toContain(`goldsheet-${version}.tgz`);
}

test.each(written('sh'))('the commands at $place work', async ({ page, text }) => {
  const cwd = removedLater(projectFor(page));
  if (text.includes(' suite.yaml') && !existsSync(join(cwd, 'suite.yaml'))) {
    cpSync(join(cwd, 'data/support-triage'), cwd, { recursive: true });
  }
  if (text.includes('serve evals/support')) {
    cpSync(join(cwd, 'data/support-triage'), join(cwd, 'evals/support'), { recursive: true });
  }
  if (text.includes('--baseline') && !text.includes('--report baseline.json')) {
    goldsheet(['eval', 'suite.yaml', '--report', 'baseline.json'], cwd);
  }
  if (text.includes('team-backup')) await expectToServe(['team'], cwd);
  for (const { command, status } of commandsOf(text)) {
    const serveFlags = /^goldsheet( serve.*| --.*|)$/.exec(command)?.[1];
    if (command.startsWith('npm ')) expectKnownToNpm(command);
    else if (serveFlags !== undefined) {
      await expectToServe([...serveFlags.split(' ').slice(1), '--no-open'], cwd);
    } else if (/^goldsheet team(?!.* --backup)/.test(command)) {
      await expectToServe(command.split(' ').slice(1), cwd);
    } else {
      expect(command, 'Only Goldsheet and Node are run').toMatch(/^((npx )?goldsheet|node) /);
      const ran = runInProject(command, cwd);
      expect(ran.status, `${command}\n${ran.log}`).toBe(status);
      // An example that crashes exits with 1 too.
      if (status === 1) expect(ran.log).toContain('Gate failed');
    }
  }
});

const answer = '{"category": "billing", "note": "[1]", "sum": "A: 4"}';
const row = {
  ticket: 'Charged twice',
  question: 'Why?',
  category: 'billing',
  policy: 'Refund it.',
  solution: 'A: 4',
  sources: '["[1]"]',
  recorded_output: answer,
  messages: [{ role: 'user', content: 'Charged twice' }],
};

/** What an example leaves out is filled in, and every address becomes the fake server's. */
function wholeSuite({ language, text }, server) {
  const code = [{ name: 'Code', type: 'javascript', code: text }];
  const part =
    language === 'js' ? code : parse(text.replace(/https?:\/\/[^/'"\s]+/g, server.origin));
  return stringify({
    version: 1,
    cases: 'cases.jsonl',
    models: { local: { provider: 'openai-compatible', baseUrl: server.baseUrl, model: 'small' } },
    output: { column: 'recorded_output' },
    criteria: [{ name: 'Answers', type: 'contains', expected: { value: 'billing' } }],
    ...(Array.isArray(part) ? { criteria: part } : part),
  });
}

test.each(written('yaml', 'js'))('the example at $place passes its case', async (block) => {
  const server = await startFakeServer();
  onTestFinished(() => server.close());
  server.onChat = ({ system }) =>
    system === 'Triage.' ? answer : '{"reason": "It does.", "pass": true, "winner": "tie"}';
  server.route('/answer', () => ({ body: { answer } }));
  server.route('/search', () => ({ body: { hits: [{ passage: 'Refund it.' }] } }));
  const folder = folderWith({
    'suite.yaml': wholeSuite(block, server),
    'cases.jsonl': JSON.stringify(row),
    'prompts/triage.txt': 'Triage.\n',
    'app.py': 'console.log("billing")',
  });
  removedLater(folder);
  // Node stands in for Python, which the tests do not otherwise need.
  symlinkSync(process.execPath, join(folder, 'python'));
  const PATH = folder + delimiter + process.env.PATH;
  const { status, stdout, stderr, report } = await startEval(folder, [], { PATH, APP_KEY: 'key' });
  expect(status, stdout + stderr).toBe(0);
  for (const criterion of report.criteria) expect(criterion.pass).toBe(1);
});

const proseOf = (page) => readPage(page).replace(/```.*?```|`[^`\n]*`/gs, '');

const linksOf = (page) =>
  [...proseOf(page).matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]+))?\)/g)].map(
    ([link, file, anchor]) => ({ link, anchor, target: file ? join(dirname(page), file) : page }),
  );

const targetsOf = (page) => linksOf(page).map(({ target }) => target);

const anchorsOf = (page) =>
  readPage(page)
    .replace(/```.*?```/gs, '')
    .match(/(?<=^#+ ).+/gm)
    .map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );

test.each(pages)('the links of %s lead to files and headings', (page) => {
  for (const { link, target, anchor } of linksOf(page)) {
    expect(existsSync(join(projectFolder, target)), link).toBe(true);
    if (anchor) expect(anchorsOf(target), link).toContain(anchor);
  }
});

test('the index lists every guide and reference page', () => {
  const listed = targetsOf('docs/README.md');
  const all = [...guides, ...filesIn('docs/reference', /\.md$/)];
  expect(all.filter((page) => !listed.includes(page))).toEqual([]);
});

test('every guide has a picture, and every picture is shown and has a scene', () => {
  const pictures = filesIn('docs/pictures', /./);
  const shown = pages.flatMap(targetsOf);
  const scenes = filesIn('e2e/screenshots', /\.ts$/).map(readPage).join();
  const isIllustrated = (guide) => targetsOf(guide).some((target) => pictures.includes(target));
  expect(guides.filter((guide) => !isIllustrated(guide))).toEqual([]);
  expect(pictures.filter((path) => !shown.includes(path))).toEqual([]);
  expect(pictures.filter((path) => !scenes.includes(`'${basename(path, '.png')}'`))).toEqual([]);
});

test('the names that the guides set in bold are the app’s', () => {
  const source = ['app', 'src']
    .flatMap((folder) => filesIn(folder, /(?<!\.test)\.tsx?$/))
    .map(readPage)
    .join();
  const names = guides
    .flatMap((guide) => [...proseOf(guide).matchAll(/\*\*(.+?)\*\*/g)])
    .flatMap(([, path]) => path.replace(/ \d+$/, '').split(' → '));
  expect(names.length).toBeGreaterThan(50);
  expect(names.filter((name) => !source.includes(name))).toEqual([]);
});
