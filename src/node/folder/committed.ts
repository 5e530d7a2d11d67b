import { dirname } from 'node:path';
import { Problem } from '#core/model/problem';
import { checkSize, pathFrom } from './bounds';
import { git } from './git';
import { isCommit, repositoryOf } from './git-head';

/** The file as checking the commit out would write it, with its line ends converted. */
export async function committedBytes(
  suiteFolder: string,
  file: string,
  commit: string,
): Promise<Uint8Array | undefined> {
  if (!isCommit(commit)) throw new Problem('A commit is named by its full hash.');
  const top = repositoryOf(suiteFolder)?.top;
  if (top === undefined) throw new Problem(`${suiteFolder} is not in a git repository.`);
  if (repositoryOf(dirname(file))?.top !== top) return undefined;
  const path = pathFrom(top, file);
  const entry = await git(top, ['ls-tree', '-l', `${commit}^{commit}`, '--', path]);
  const [, size] = /^100\d+ blob \w+ +(\d+)\t/.exec(entry.toString()) ?? [];
  if (size === undefined) return undefined;
  checkSize(path, Number(size));
  return git(top, ['cat-file', '--filters', `${commit}:${path}`]);
}
