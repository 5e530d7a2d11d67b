import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

export const version = '0.126.0';
const folder = process.env.GOLDSHEET_PROMPTFOO_FOLDER ?? join(tmpdir(), 'promptfoo-cache');

/** This Node if promptfoo accepts it, else one from conda-forge. */
function recentNode(): string {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major > 22 || (major === 22 && minor >= 22)) return process.execPath;
  const prefix = join(folder, 'node');
  const node = join(prefix, 'bin', 'node');
  if (existsSync(node)) return node;
  try {
    const args = ['create', '-y', '-p', prefix, '-c', 'conda-forge', 'nodejs>=22.22,<23'];
    execFileSync('micromamba', args, { stdio: 'inherit' });
  } catch (cause) {
    throw new Error('promptfoo needs Node 22.22. Use that, or install micromamba.', { cause });
  }
  return node;
}

/** Installs it on first use, in a folder of its own. */
export function installPromptfoo(): { node: string; script: string } {
  mkdirSync(folder, { recursive: true });
  const node = recentNode();
  const home = join(folder, 'node_modules', 'promptfoo');
  const manifest = () => JSON.parse(readFileSync(join(home, 'package.json'), 'utf8'));
  if (!existsSync(join(home, 'package.json')) || manifest().version !== version) {
    const flags = ['--prefix', folder, '--ignore-scripts', '--no-audit', '--no-fund'];
    const env = { ...process.env, PATH: dirname(node) + delimiter + process.env.PATH };
    execFileSync('npm', ['install', `promptfoo@${version}`, ...flags], { env, stdio: 'inherit' });
  }
  return { node, script: join(home, manifest().bin.promptfoo) };
}
