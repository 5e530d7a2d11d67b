import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { devNull } from 'node:os';
import { dirname, join } from 'node:path';
import { test as base, expect, type Locator, type Page } from '@playwright/test';
import { commandPath, folderWith, type Files } from '../../src/cli/testing/command';
import { grid } from './sheet';

export const jsonl = (rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

/** A small suite, of whose three cases the last fails. */
export const capitals = {
  'suite.yaml': `# The capitals that the app must know.
version: 1
name: Capitals
cases: cases.jsonl
output:
  column: answer
criteria:
  - name: Right
    type: equals
    expected: { column: expected }
`,
  'cases.jsonl': jsonl([
    { id: 'pe', question: 'Capital of Peru?', expected: 'Lima', answer: 'Lima' },
    { id: 'jp', question: '日本の首都は?', expected: '東京', answer: '東京' },
    { id: 'au', question: 'Capital of Australia?', expected: 'Canberra', answer: 'Sydney' },
  ]),
};

// The machine's own settings, such as signing or line ends, stay out of it.
const gitEnv = {
  PATH: process.env.PATH,
  GIT_CONFIG_GLOBAL: devNull,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_AUTHOR_NAME: 'Rater 1',
  GIT_AUTHOR_EMAIL: 'rater1@example.com',
  GIT_COMMITTER_NAME: 'Rater 1',
  GIT_COMMITTER_EMAIL: 'rater1@example.com',
};

/** A temporary folder, and a real `goldsheet serve` of it. */
export class TestFolder {
  readonly path: string;
  /** The first address that `serve` printed. */
  address = '';
  private server?: ChildProcess;

  constructor(files: Files) {
    this.path = realpathSync(folderWith(files));
  }

  /** The address of the list. */
  get home() {
    return new URL('/', this.address).href;
  }

  read(name: string) {
    return readFileSync(join(this.path, name), 'utf8');
  }

  write(name: string, content: string | Uint8Array) {
    mkdirSync(dirname(join(this.path, name)), { recursive: true });
    writeFileSync(join(this.path, name), content);
  }

  /** As an editor's save does. The text must be there. */
  replace(name: string, text: string, replacement: string) {
    const content = this.read(name);
    expect(content).toContain(text);
    this.write(
      name,
      content.replace(text, () => replacement),
    );
  }

  git(...args: string[]) {
    const options = { cwd: this.path, env: gitEnv, encoding: 'utf8', stdio: 'pipe' } as const;
    return execFileSync('git', args, options);
  }

  /** Commits everything. The first time, it makes a repository on `main`. */
  commit(message = 'Change the suite') {
    this.git('init', '--initial-branch=main');
    this.git('add', '--all');
    this.git('commit', '--allow-empty', '--message', message);
  }

  /** Serves `target`, from this folder. After `stop`, it takes the same port again. */
  async serve(target = '.', flags: string[] = []) {
    const port = this.address ? new URL(this.address).port : '0';
    const args = [commandPath, 'serve', target, '--no-open', '--port', port, ...flags];
    const server = (this.server = spawn(process.execPath, args, { cwd: this.path }));
    let errors = '';
    server.stderr.on('data', (text) => (errors += text));
    this.address = await new Promise<string>((resolve, reject) => {
      server.stdout.on('data', (text) => {
        const address = /http\S+/.exec(String(text));
        if (address) resolve(address[0]);
      });
      server.on('close', () => reject(new Error(`serve ended: ${errors}`)));
    });
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM') {
    const { server } = this;
    this.server = undefined;
    if (server?.kill(signal)) await once(server, 'close');
  }

  /** Serves the folder if need be, and opens its only suite. */
  async open(page: Page) {
    if (!this.server) await this.serve();
    await page.goto(this.address);
    await expect(grid(page)).toBeVisible();
  }
}

/** `makeFolder` gives folders that are stopped and removed when the test ends. */
export const test = base.extend<{ makeFolder: (files?: Files) => TestFolder }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from it
  makeFolder: async ({}, use) => {
    const made: TestFolder[] = [];
    await use((files = capitals) => {
      made.push(new TestFolder(files));
      return made.at(-1)!;
    });
    for (const folder of made) {
      await folder.stop();
      rmSync(folder.path, { recursive: true, force: true });
    }
  },
});

export const folderStatus = (page: Page): Locator =>
  page.getByRole('status', { name: 'Folder status' });

export async function expectInSync(page: Page) {
  await expect(folderStatus(page)).toHaveText('In sync');
}

export const gateStatus = (page: Page): Locator =>
  page.getByRole('status', { name: 'Gate status' });

export async function acceptBaseline(page: Page, confirmation = 'Accept') {
  await gateStatus(page).getByRole('button').click();
  await page.getByRole('button', { name: 'Accept as baseline' }).click();
  await page.getByRole('button', { name: confirmation, exact: true }).click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
}
