import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { openServedFolder } from '../served-folder';

export const suiteText = `version: 1
cases: ./cases.jsonl
output: { column: answer }
criteria:
  - { name: short, type: script, code: { file: checks/short.txt } }
`;

export const usualFiles = {
  'suite.yaml': suiteText,
  'cases.jsonl': '{"id":"a","answer":"sí"}\n',
  'checks/short.txt': 'return true;\n',
};

export const newFiles = {
  'suite.yaml': 'version: 1\ncases: cases.jsonl\n',
  'cases.jsonl': usualFiles['cases.jsonl'],
};

/** A temporary folder that is served. Its parent is not, and is the test's too. */
export function served(files: Record<string, string> = usualFiles, allowsCommands = false) {
  const parent = realpathSync(mkdtempSync(join(tmpdir(), 'goldsheet-')));
  onTestFinished(() => rmSync(parent, { recursive: true }));
  const root = join(parent, 'served');
  mkdirSync(root);
  const at = (path: string) => join(root, path);
  function put(path: string, text: string) {
    mkdirSync(dirname(at(path)), { recursive: true });
    writeFileSync(at(path), text);
  }
  for (const [path, text] of Object.entries(files)) put(path, text);
  const settings = ['user.name=Rater 1', 'user.email=rater@example.test', 'commit.gpgsign=false'];
  function git(...words: string[]) {
    const all = [...settings.flatMap((each) => ['-c', each]), ...words];
    return execFileSync('git', all, { cwd: root, encoding: 'utf8', stdio: 'pipe' }).trim();
  }
  function commit() {
    git('add', '-A');
    git('commit', '-qm', 'Change the cases');
    return git('rev-parse', 'HEAD');
  }
  const server = openServedFolder(root, { allowsCommands });
  const key = at('suite.yaml');
  const state = () => server.state(key);
  /** Replaces whole files, in the folder as it is now. */
  const write = async (texts: Record<string, string>) =>
    server.write(key, await state(), whole(texts));
  const text = (path: string) => readFileSync(at(path), 'utf8');
  return { parent, root, key, server, at, put, text, git, commit, state, write };
}

export function whole(texts: Record<string, string>) {
  return Object.entries(texts).map(([path, text]) => ({ path, change: { text } }));
}
