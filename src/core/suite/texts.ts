import { criterionTypeNames, fieldsWith } from '#core/grading/descriptors';
import type { SuitePath } from './suite';

type Fields = Record<PropertyKey, unknown>;

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null;
}

const promptTexts = [['system'], ['messages', '*'], ['messages', '*', 'content']];

/** `*` stands for every item of a list or a map. */
const placesForFiles = [
  ...promptTexts.map((path) => ['output', 'prompt', ...path]),
  ...promptTexts.map((path) => ['variants', '*', 'prompt', ...path]),
  ...criterionTypeNames.flatMap((type) =>
    fieldsWith({ type }, 'template', 'script').map((field) => ['criteria', '*', field]),
  ),
];

/** The same text, whichever editor or checkout wrote its line ends. */
export function textOfFile(content: string): string {
  return content
    .replace(/^\uFEFF/, '')
    .replaceAll('\r\n', '\n')
    .replace(/\n$/, '');
}

/** Replaces each `{ file: … }` with that file's text, in place, before the suite is validated. */
export function inlineFiles(suite: unknown, read: (file: string, at: SuitePath) => string): void {
  function inline(node: unknown, [step, ...rest]: string[], path: SuitePath): void {
    if (!isFields(node) || step === undefined) return;
    if (node instanceof Map) {
      for (const [name, each] of node) inline(each, rest, [...path, String(name)]);
      return;
    }
    for (const key of step === '*' && Array.isArray(node) ? node.keys() : [step]) {
      const value = node[key];
      if (rest.length > 0) inline(value, rest, [...path, key]);
      else if (isFields(value) && typeof value.file === 'string') {
        if (Object.keys(value).length > 1) continue;
        node[key] = textOfFile(read(value.file, [...path, key]));
      }
    }
  }
  for (const place of placesForFiles) inline(suite, place, []);
}

/** Every text within a value, with its path. */
export function* textsIn(value: unknown, path: SuitePath): Generator<[SuitePath, string]> {
  if (typeof value === 'string') yield [path, value];
  if (!isFields(value)) return;
  for (const [key, each] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    yield* textsIn(each, [...path, key]);
  }
}
