// A page must not be able to turn the right to edit a suite into reading any file, or running code.
import { dirname, resolve } from 'node:path';
import { filesBeside } from '#core/folder/layout';
import { Problem } from '#core/model/problem';
import { textsIn } from '#core/suite/texts';
import { behindLinks } from '../write-file';
import { joined, type Contents } from './contents';
import { isAnswersFile } from './look';
import { outlineIfSuite, outlineOf, type Outline } from './outline';
import type { Suites } from './suites';
import type { Replacement } from './watched-suite';

const textOf = (contents: Contents): string => Buffer.from(joined(contents)).toString();

function parsing(name: string, outline: Outline): Outline {
  if (outline.fault) throw new Problem(`${name} does not parse as a suite: ${outline.fault}`);
  if (!outline.hasShape) throw new Problem(`${name} should have version and cases.`);
  return outline;
}

function checkSameCommands(name: string, before: ReadonlySet<string>, { commands }: Outline): void {
  if (before.size === commands.size && [...before].every((each) => commands.has(each))) return;
  throw new Problem(
    `The sheet cannot add, change or remove a command. Do that in ${name}, with an editor.`,
  );
}

/** An argument can hold a path among other words, as in `--config=a.json` or `sh -c "./a.sh"`. */
function filesOfCommands(key: string, { commands }: Outline): string[] {
  const texts = [...commands].flatMap((each) => [...textsIn(JSON.parse(each), [])]);
  const words = texts.flatMap(([, text]) => [text, ...text.split(/[\s=@,;:|&<>()"'`]+/)]);
  const quoted = texts.flatMap(([, text]) => text.split(/[="']/));
  return [...new Set([...words, ...quoted])].flatMap((word) => {
    try {
      return behindLinks(resolve(dirname(key), word));
    } catch {
      // It is no path.
      return [];
    }
  });
}

/** `was` is unset for a suite that is being made. It gives the suite as it will be. */
export async function checkWrite(
  suites: Suites,
  key: string,
  was: Outline | undefined,
  files: readonly (Replacement & { readonly isNew: boolean })[],
): Promise<Outline> {
  const { suite, baseline } = filesBeside(key);
  const written = files.find(({ path }) => path === suite);
  const before = was && parsing(suite, was);
  const after = written ? parsing(suite, outlineOf(textOf(written.contents))) : before;
  if (!after) throw new Problem(`${suite} is missing.`);
  checkSameCommands(suite, before?.commands ?? new Set(), after);
  for (const name of after.named) {
    if (before?.named.includes(name) || files.some(({ path, isNew }) => path === name && isNew))
      continue;
    throw new Problem(
      `The sheet cannot make ${suite} name ${name}, which it does not write. Do that with an editor.`,
    );
  }

  const mayMake = (path: string): boolean =>
    path === baseline ||
    isAnswersFile(key, path) ||
    path === suite ||
    (path === after.cases && path.endsWith('.jsonl'));
  const commanded = new Set([...(await suites.met())].flatMap((each) => filesOfCommands(...each)));
  if (new Set(files.map(({ real }) => real)).size < files.length)
    throw new Problem('One file cannot be written twice at once.');
  for (const { path, real, contents, isNew } of files) {
    if (isNew && !mayMake(path)) throw new Problem(`The sheet cannot make the file ${path}.`);
    if (commanded.has(real))
      throw new Problem(`A command names ${path}, so the sheet cannot write it. Use an editor.`);
    const isSuite = (name: string): boolean =>
      suites.isKnown(name) || !!outlineIfSuite(name, contents.size, () => textOf(contents));
    if (path !== suite && [...new Set([real, resolve(dirname(key), path)])].some(isSuite))
      throw new Problem(`${path} would be read as a suite of its own, so it is not written.`);
  }
  return after;
}
