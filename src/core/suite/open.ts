import { unzipSync } from 'fflate';
import { decode } from '#core/formats/bytes/decode';
import { checkFileSize } from '#core/formats/bytes/file-size';
import { importFile, type ImportOptions } from '#core/formats/import';
import { withTextsReplaced } from '#core/formats/redaction/redact-table';
import type { Redactor, Replace } from '#core/formats/redaction/redactor';
import type { DatasetContent } from '#core/model/dataset';
import { messageOf, Problem } from '#core/model/problem';
import { datasetFromSuite } from './to-dataset';
import type { SuiteOutput } from './outputs';
import { parseSuite, type SuiteFile } from './parse';
import { normalPath } from './paths';
import { readingOf } from './reading';
import { checkScriptFiles } from './script-files';
import type { Suite } from './suite';

export interface GivenFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

interface Folder {
  readonly paths: readonly string[];
  readonly read: (path: string) => Uint8Array;
  /** Which of the paths a suite means by `name`. */
  readonly locate: (name: string, suitePath: string) => string;
}

const baseName = (path: string): string => path.replace(/^.*[\\/]/, '');

/** A path that is absolute, or climbs past the top, is looked for among what was given. */
function pathBeside(file: string, suitePath: string): string {
  return normalPath(`${suitePath}/../${file}`).replace(/^(?:\.\.\/)+/, '');
}

function zipFolder({ name, bytes }: GivenFile): Folder {
  const sizes = new Map<string, number>();
  const unzip = (wanted?: string): Record<string, Uint8Array> => {
    try {
      return unzipSync(bytes, {
        filter: (entry) => {
          sizes.set(entry.name, entry.originalSize);
          return entry.name === wanted;
        },
      });
    } catch (error) {
      throw new Problem(`${name} cannot be read as a zip: ${messageOf(error)}.`);
    }
  };
  unzip();
  return {
    paths: [...sizes.keys()],
    read(path) {
      checkFileSize(sizes.get(path) ?? 0);
      return unzip(path)[path] as Uint8Array;
    },
    locate: pathBeside,
  };
}

/** A browser gives the names of chosen files without their folders, unless a folder was chosen. */
function looseFolder(files: readonly GivenFile[]): Folder {
  const meant = new Map<string, string>();
  return {
    paths: files.map(({ name }) => name),
    read: (path) => (files.find(({ name }) => name === path) as GivenFile).bytes,
    locate(file, suitePath) {
      if (suitePath.includes('/')) return pathBeside(file, suitePath);
      const name = baseName(file);
      if ((meant.get(name) ?? file) !== file)
        throw new Problem(
          `The suite reads two files named ${name}. Zip its folder, and open that.`,
        );
      meant.set(name, file);
      return name;
    },
  };
}

function findSuite({ paths, read }: Folder): string {
  const visible = paths.filter((path) => !/(^|\/)(\.|__MACOSX|node_modules\/)/.test(path));
  const [path, ...others] = [
    () => visible.filter((each) => /(^|\/)suite\.(ya?ml|json)$/i.test(each)),
    () => visible.filter((each) => /\.ya?ml$/i.test(each)),
    () =>
      visible.filter((each) => /\.json$/i.test(each) && /"cases"\s*:\s*"/.test(decode(read(each)))),
  ].reduce((found: string[], search) => (found.length > 0 ? found : search()), []);
  if (path === undefined)
    throw new Problem(
      'There is no suite file here. Choose one file of cases, several JSON files of traces, or a suite together with its files.',
    );
  if (others.length > 0)
    throw new Problem(
      `There are several suites here: ${[path, ...others].join(', ')}. Open one at a time.`,
    );
  return path;
}

/** Models, requests and commands stay as they are, since a placeholder would only break them. */
function redactedSuite(suite: Suite, replace: Replace): Suite {
  const { description, guidelines, criteria, questions, output, variants } = suite;
  const redacted = (each: SuiteOutput): SuiteOutput => {
    const prompt = withTextsReplaced(each.prompt, 'prompt', replace);
    return prompt ? { ...each, prompt } : each;
  };
  return {
    ...suite,
    ...withTextsReplaced({ description, guidelines }, 'suite', replace),
    criteria: withTextsReplaced(criteria, 'criterion', replace),
    // Variants keep their names, and so must what refers to them.
    questions: questions?.map((each) => ({
      ...withTextsReplaced(each, 'question', replace),
      ...('between' in each && { between: each.between }),
    })),
    output: redacted(output),
    variants: variants && new Map([...variants].map(([name, each]) => [name, redacted(each)])),
  };
}

/** A suite among the files that a user gave. */
interface GivenSuite {
  readonly path: string;
  readonly file: SuiteFile;
  /** What was given in its folder and below, by paths from there. */
  readonly beside: readonly string[];
  /** The texts that it names, such as a prompt's. */
  readonly named: readonly string[];
  readonly readBeside: (name: string) => Uint8Array;
}

export function suiteAmong(files: readonly GivenFile[], parse = parseSuite): GivenSuite {
  const zip = files.length === 1 ? files.find(({ name }) => /\.zip$/i.test(name)) : undefined;
  const folder = zip ? zipFolder(zip) : looseFolder(files);
  const suitePath = findSuite(folder);
  const readBeside = (name: string): Uint8Array => {
    const path = folder.locate(name, suitePath);
    if (folder.paths.includes(path)) return folder.read(path);
    throw new Problem(
      `The suite needs ${name}. ${zip ? 'Add it to the zip.' : 'Choose or drop it together with the suite.'}`,
    );
  };
  const named: string[] = [];
  const file = parse(decode(folder.read(suitePath)), suitePath, (name) => {
    named.push(name);
    return decode(readBeside(name));
  });
  const within = suitePath.slice(0, suitePath.lastIndexOf('/') + 1);
  const beside = folder.paths.flatMap((path) =>
    path.startsWith(within) ? path.slice(within.length) : [],
  );
  return { path: suitePath, file, beside, named, readBeside };
}

/** A zip, or a suite file with the files that it names, as a dataset. */
export async function openSuite(
  files: readonly GivenFile[],
  options: ImportOptions,
  redactor?: Redactor,
): Promise<{ content: DatasetContent; notices: readonly string[]; found: GivenSuite }> {
  const found = suiteAmong(files);
  const { file, readBeside } = found;
  await checkScriptFiles(file);
  const { cases } = file.suite;
  redactor?.learn((replace) => redactedSuite(file.suite, replace));
  const imported = await importFile(
    readBeside(cases),
    baseName(cases),
    { ...options, ...readingOf(file.suite) },
    redactor,
  );
  const suite = redactor ? redactedSuite(file.suite, redactor.replace) : file.suite;
  const content = datasetFromSuite({ ...file, suite }, imported);
  return { content, notices: imported.notices, found };
}
