import { basename } from 'node:path';
import { parseDocument } from 'yaml';
import { isObject } from '#core/model/json-text';
import { messageOf } from '#core/model/problem';
import { normalPath } from '#core/suite/paths';
import { keepTypedText } from '#core/suite/scalars';
import { runSettingsShape } from '#core/suite/suite';
import { inlineFiles } from '#core/suite/texts';

/** What the guards need of a suite. As much as can be is read from one that is broken. */
export interface Outline {
  /** Whether it has a `version`, and names its `cases`. */
  readonly hasShape: boolean;
  /** Why it does not parse. */
  readonly fault?: string;
  readonly name?: string;
  readonly cases?: string;
  /** Its cases and its `{ file }` texts. */
  readonly named: readonly string[];
  /** Each as JSON. */
  readonly commands: ReadonlySet<string>;
  readonly timeoutSeconds?: number;
}

export const hasSuiteEnding = (path: string): boolean => /\.(?:ya?ml|json)$/i.test(path);
const hasSuiteName = (path: string): boolean => /^suite\.(?:ya?ml|json)$/i.test(basename(path));

/** A larger file is a suite only by its name, so that a search need not read the data. */
const mostSearched = 2 ** 20;
const versionKey = /(?:^|[{,])[ \t\uFEFF]*["']?version["']?\s*:/m;
// A report has both keys too, but its cases are a list or a count.
const casesKey = /(?:^|[{,])[ \t\uFEFF]*["']?cases["']?\s*:\s*(?!\d+\s*[,}\n]|-\s)[^\s[{]/m;
const hasKeys = (text: string): boolean =>
  text.includes('cases') && versionKey.test(text) && casesKey.test(text);

function parsed(text: string): { value?: unknown; fault?: string } {
  try {
    const document = parseDocument(text, { prettyErrors: false, merge: true, logLevel: 'error' });
    keepTypedText(document);
    const value: unknown = document.toJS();
    // An alias can make a value hold itself, and then this throws.
    JSON.stringify(value, (_, each: unknown) => (each instanceof Map ? [...each] : each));
    return { value, fault: document.errors[0]?.message };
  } catch (error) {
    return { fault: messageOf(error) };
  }
}

export function outlineOf(text: string): Outline {
  const { value, fault } = parsed(text);
  const suite = isObject(value) ? value : {};
  const given = isObject(suite.variants) ? suite.variants : {};
  // YAML's !!omap gives a Map.
  const variants = new Map<unknown, unknown>(given instanceof Map ? given : Object.entries(given));
  const commands = [suite.output, ...variants.values()].flatMap((output) =>
    isObject(output) && output.command !== undefined ? JSON.stringify(output.command) : [],
  );
  const cases = typeof suite.cases === 'string' ? normalPath(suite.cases) : undefined;
  const named = new Set(cases === undefined ? [] : [cases]);
  inlineFiles({ ...suite, variants }, (file) => {
    named.add(normalPath(file));
    return '';
  });
  return {
    hasShape: fault ? hasKeys(text) : 'version' in suite && cases !== undefined,
    fault,
    name: typeof suite.name === 'string' ? suite.name : undefined,
    cases,
    named: [...named],
    commands: new Set(commands),
    timeoutSeconds: runSettingsShape.timeoutSeconds.safeParse(suite.timeoutSeconds).data,
  };
}

/** The one rule for what is a suite. Nothing else is served, and a write makes nothing else one. */
export function outlineIfSuite(
  path: string,
  size: number,
  read: () => string,
): Outline | undefined {
  if (hasSuiteName(path)) return outlineOf(read());
  if (!hasSuiteEnding(path) || size > mostSearched) return undefined;
  const text = read();
  const outline = hasKeys(text) ? outlineOf(text) : undefined;
  return outline?.hasShape ? outline : undefined;
}
