import { execFile, spawnSync } from 'node:child_process';
import { promisify } from 'node:util';
import { limits } from '#core/model/limits';
import { Problem } from '#core/model/problem';
import { causeOf } from '../files';

function optionsFor(): { env: NodeJS.ProcessEnv; timeout: number; windowsHide: true } {
  // In a hook, these would point at another repository than the folder's.
  const elsewhere = { GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: undefined };
  const env = { ...process.env, ...elsewhere, GIT_OPTIONAL_LOCKS: '0', GIT_LITERAL_PATHSPECS: '1' };
  return { env, timeout: 60_000, windowsHide: true };
}

/** What git prints. No shell reads the arguments. */
export async function git(folder: string, words: readonly string[]): Promise<Buffer> {
  try {
    const options = { ...optionsFor(), encoding: 'buffer', maxBuffer: limits.fileBytes } as const;
    return (await promisify(execFile)('git', ['-C', folder, ...words], options)).stdout;
  } catch (error) {
    const { code, stderr = '' } = error as { code?: unknown; stderr?: Buffer };
    if (code === 'ENOENT') throw new Problem('Reading a commit needs git, which is not installed.');
    throw new Problem(`git ${words[0]} failed: ${stderr.toString().trim() || causeOf(error)}`);
  }
}

/** Nothing if git fails. */
export function gitLineNow(folder: string, words: readonly string[]): string | undefined {
  const { status, stdout } = spawnSync('git', ['-C', folder, ...words], optionsFor());
  return status === 0 ? stdout.toString().trim() : undefined;
}
