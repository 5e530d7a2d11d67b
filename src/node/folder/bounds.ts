import { statSync, type BigIntStats } from 'node:fs';
import { dirname, isAbsolute, relative, resolve, sep } from 'node:path';
import { megabytes } from '#core/formats/bytes/file-size';
import { limits } from '#core/model/limits';
import { Problem } from '#core/model/problem';
import { causeOf } from '../files';
import { behindLinks } from '../write-file';

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return !isAbsolute(way) && way.split(sep)[0] !== '..';
}

/** With forward slashes. */
export function pathFrom(folder: string, path: string): string {
  return relative(folder, path).split(sep).join('/');
}

/** Windows drops dots and spaces from the end of a name. */
const isInGit = (path: string): boolean => /(^|[\\/])\.git[. ]*([\\/]|$)/i.test(path);

/** Where `name` really is, seen from `folder`. Throws if that is not the served folder's to give. */
export function confined(root: string, folder: string, name: string): string {
  let real: string;
  try {
    real = behindLinks(resolve(folder, name));
  } catch (error) {
    throw new Problem(`Cannot find ${name}: ${causeOf(error)}.`);
  }
  if (isInGit(name) || isInGit(real)) throw new Problem(`${name} is in .git, which is not served.`);
  if (isInside(root, real)) return real;
  let parent = root;
  while (!isInside(parent, real) && dirname(parent) !== parent) parent = dirname(parent);
  throw new Problem(
    `${name} lies outside the served folder, ${root}. Serve the parent that holds both: goldsheet serve ${parent}`,
  );
}

/** Nothing if it cannot be seen. */
export function statsOf(path: string): BigIntStats | undefined {
  try {
    return statSync(path, { bigint: true, throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function checkSize(name: string, bytes: number): void {
  if (bytes <= limits.fileBytes) return;
  const most = megabytes(limits.fileBytes);
  throw new Problem(`${name} is ${megabytes(bytes)}, and the limit is ${most}.`);
}

interface Located {
  readonly real: string;
  /** Unset if there is no such file. */
  readonly stats?: BigIntStats;
}

/** A file that may be read and written, whether or not it exists. */
export function locate(root: string, folder: string, name: string): Located {
  const real = confined(root, folder, name);
  const stats = statsOf(real);
  if (stats && !stats.isFile()) throw new Problem(`${name} is not a regular file.`);
  checkSize(name, Number(stats?.size ?? 0));
  return { real, stats };
}
