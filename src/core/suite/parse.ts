import {
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  visit,
  type Document,
} from 'yaml';
import type { z } from 'zod';
import { conflictsIn } from '#core/formats/conflict-markers';
import { isAgainst } from '#core/grading/rival';
import { limits } from '#core/model/limits';
import { modelNamed } from '#core/model/models';
import { messageOf, Problem } from '#core/model/problem';
import { foldedName } from '#core/model/variants';
import { modelUses } from './keys';
import { defaultOutputName } from './outputs';
import { keepTypedText, keysOf } from './scalars';
import { inlineFiles } from './texts';
import { suiteSchema, suiteVersion, type Suite, type SuitePath } from './suite';

export interface SuiteFile {
  readonly suite: Suite;
  /** A fault that shows only later, such as a missing column, with its line in the suite. */
  readonly problemAt: (path: SuitePath, message: string) => Problem;
  /** The file that the text at this path was read from, if it was. */
  readonly fileAt: (path: SuitePath) => string | undefined;
}

/** Reads YAML, of which JSON is a part. Reports every fault that it finds, each with its line. */
export function parseSuite(
  text: string,
  fileName: string,
  readText?: (file: string) => string,
  schema: z.ZodType<Suite> = suiteSchema,
): SuiteFile {
  const conflict = gitConflictIn(text, fileName);
  if (conflict) throw new Problem(conflict);
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, merge: true });
  const atOffset = (offset: number, message: string): string =>
    `${fileName}, line ${Math.max(1, lineCounter.linePos(offset).line)}: ${message}`;
  const atPath: Locate = (path, message) => atOffset(offsetOf(document, path), message);

  // A warning is an unknown tag, as in `value: !important`, whose text would be lost.
  const [syntaxError] = [...document.errors, ...document.warnings];
  if (syntaxError) throw new Problem(atOffset(syntaxError.pos[0], syntaxError.message));
  if (!isMap(document.contents)) {
    throw new Problem(
      `${fileName} is not a suite: it should have version, cases, output and criteria.`,
    );
  }
  const version = document.get('version');
  if (typeof version === 'number' && version > suiteVersion) {
    const message = `This suite is version ${version}, and this Goldsheet reads version ${suiteVersion}. Update Goldsheet.`;
    throw new Problem(atPath(['version'], message));
  }

  visit(document, {
    Pair(_, { key }) {
      if (!isMap(key)) return;
      const message = 'Put a text that begins with {{ in quotes: YAML reads bare braces as a map.';
      throw new Problem(atOffset(key.range?.[0] ?? 0, message));
    },
  });

  keepTypedText(document);
  // To YAML, 1 and "1" are two keys.
  const names = new Set<unknown>();
  for (const key of keysOf(document, 'variants')) {
    const name = isScalar(key) ? key.value : undefined;
    const isRepeated = names.has(name);
    names.add(name);
    if (typeof name === 'symbol' || (typeof name === 'string' && !isRepeated)) continue;
    const message = isRepeated ? 'Another variant has this name.' : 'Put this name in quotes.';
    throw new Problem(atOffset((isNode(key) && key.range?.[0]) || 0, message));
  }
  return suiteFromValue(plainValue(document, fileName), schema, readText, atPath);
}

/** Says where the text has a git conflict, if it has one. */
export function gitConflictIn(text: string, fileName: string): string | undefined {
  // A prompt may ask a model for its edits in this form, which only looks like a conflict.
  const [[line] = []] = conflictsIn(text.replace(/^<{7} (?:SEARCH|ORIGINAL)\b/gm, ''));
  if (line === undefined) return undefined;
  return `${fileName}, line ${line}: A git conflict (<<<<<<<) begins here. Resolve it and save the file, or indent it if it is an example.`;
}

/** Puts the place of a fault before its message. */
type Locate = (path: SuitePath, message: string) => string;

/** Throws a Problem with every fault. Each message names its field, and `locate` may add a line. */
export function checked<Value>(
  schema: z.ZodType<Value>,
  given: unknown,
  locate: Locate = (_, message) => message,
): Value {
  const parsed = schema.safeParse(given, { reportInput: true });
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues.flatMap(describeIssue);
  throw new Problem(faults.map(({ path, message }) => locate(path, message)).join('\n'));
}

/** A suite from plain data, which it changes. Without `locate`, a fault is placed by its path. */
export function suiteFromValue(
  given: unknown,
  schema: z.ZodType<Suite>,
  readText?: (file: string) => string,
  locate?: Locate,
): SuiteFile {
  const files = new Map<string, string>();
  const fileAt = (path: SuitePath): string | undefined => files.get(path.join());
  const withFile: Locate = (path, message) => [fileAt(path), message].filter(Boolean).join(': ');
  const problemAt = (path: SuitePath, message: string): Problem =>
    new Problem(
      locate?.(path, withFile(path, message)) ?? `${placeOf(path)}: ${withFile(path, message)}`,
    );
  if (readText) {
    inlineFiles(given, (file, path) => {
      try {
        const text = readText(file);
        files.set(path.join(), file);
        return text;
      } catch (error) {
        throw problemAt(path, messageOf(error));
      }
    });
  }
  const located: Locate | undefined =
    locate && ((path, text) => locate(path, withFile(path, text)));
  const file = { suite: checked(schema, given, located), problemAt, fileAt };
  checkVariantNames(file);
  checkRivals(file);
  checkModelNames(file);
  return file;
}

/** By the sheet's rules, so that every suite opens there. */
export function checkVariantNames({ suite, problemAt }: SuiteFile): void {
  const { outputName = defaultOutputName, variants } = suite;
  if (!outputName.trim()) throw problemAt(['outputName'], 'Give a name, or leave this out.');
  const taken = [outputName];
  for (const name of variants?.keys() ?? []) {
    const refusal = (message: string): Problem => problemAt(['variants', name], message);
    if (!name.trim()) throw refusal('A variant needs a name.');
    const namesake = taken.findIndex((each) => foldedName(each) === foldedName(name));
    if (namesake === 0)
      throw refusal(
        `The main output is named “${outputName}”. Rename this variant, or set outputName.`,
      );
    if (namesake > 0) throw refusal(`There is already a variant “${taken[namesake]}”.`);
    if (taken.push(name) > limits.variants)
      throw refusal(`A suite holds at most ${limits.variants} variants, of which “output” is one.`);
  }
}

function checkRivals({ suite, problemAt }: SuiteFile): void {
  const { outputName = defaultOutputName, variants, criteria } = suite;
  const names = variants?.size ? [...variants.keys(), outputName] : [];
  for (const [index, config] of criteria.entries()) {
    if (!('against' in config) || names.some((name) => isAgainst(config, name))) continue;
    const known =
      names.length > 0 ? `The suite’s are: ${names.join(', ')}.` : 'Add it under “variants”.';
    const message = `There is no variant named “${config.against}” to compare with. ${known}`;
    throw problemAt(['criteria', index, 'against'], message);
  }
}

function checkModelNames({ suite, problemAt }: SuiteFile): void {
  const names = Object.keys(suite.models ?? {}).join(', ');
  for (const [path, name] of modelUses(suite)) {
    if (modelNamed(suite.models, name)) continue;
    const known = names ? `The suite’s models are: ${names}.` : 'Describe it under “models”.';
    throw problemAt(path, `There is no model named “${name}”. ${known}`);
  }
}

function plainValue(document: Document, fileName: string): unknown {
  try {
    const value = document.toJS() as { variants?: unknown };
    const node = document.get('variants', true);
    const inOrder: unknown = isNode(node) && node.toJS(document, { mapAsMap: true });
    if (!(inOrder instanceof Map)) return value;
    const byName = new Map(Object.entries(value.variants as object));
    const names = [...inOrder.keys()].map(String);
    return { ...value, variants: new Map(names.map((name) => [name, byName.get(name)])) };
  } catch (error) {
    // Aliases are resolved only now.
    throw new Problem(`${fileName}: ${messageOf(error)}`);
  }
}

export function placeOf(path: SuitePath): string {
  return path
    .map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`))
    .join('')
    .slice(1);
}

function describeIssue(issue: z.core.$ZodIssue): { path: SuitePath; message: string }[] {
  const { path } = issue;
  const place = placeOf(path);
  if (issue.code === 'unrecognized_keys') {
    const within = place && ` in ${place}`;
    return issue.keys.map((key) => ({
      path: [...path, key],
      message: `Unknown key “${key}”${within}.`,
    }));
  }
  const isMissing = issue.code !== 'custom' && issue.input === undefined;
  return [{ path, message: isMissing ? `${place} is missing.` : `${place}: ${issue.message}.` }];
}

/** Where the path's last key stands, or the nearest part of the path that exists. */
function offsetOf(document: Document, path: SuitePath): number {
  let node: unknown = document.contents;
  let offset = 0;
  for (const step of path) {
    const pair = isMap(node)
      ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step)
      : undefined;
    node = isSeq(node) ? node.get(step, true) : pair?.value;
    const marker = pair?.key ?? node;
    if (isNode(marker) && marker.range) offset = marker.range[0];
  }
  return offset;
}
