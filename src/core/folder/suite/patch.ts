import { sharedSetup } from '#core/merge/shared-setup';
import type { Column, Setup } from '#core/model/dataset';
import { modelNamed } from '#core/model/models';
import { messageOf, Problem } from '#core/model/problem';
import { questionsOf } from '#core/model/labels/questions';
import { mainVariant, variantsOf } from '#core/model/variants';
import { findColumn } from '#core/prompt/template';
import { suiteModel } from '#core/suite/dataset-calls';
import type { SuiteFile } from '#core/suite/parse';
import { normalPath } from '#core/suite/paths';
import type { Suite } from '#core/suite/suite';
import { textOfFile } from '#core/suite/texts';
import { asWritten, hasSource, linkedSuite } from './definition';
import { checkSameCommands, checkWritable, setupFrom } from './objections';
import { parseLinkedSuite } from './parse';
import { Respeller, type Respelling } from './respell';
import { settledFiles } from './text-files';
import { YamlEditor } from './yaml/editor';
import {
  isFields,
  isReordered,
  isSame,
  valueFrom,
  woven,
  type Fields,
  type Value,
} from './yaml/values';

type Texts = ReadonlyMap<string, string>;

/**
 * The texts that must change for a suite to mean `after`. `texts` has the suite under `name`, and
 * the files that it names, and `before` is what they mean. Throws a `Problem` that says what to
 * mend in the sheet if the suite cannot mean that.
 */
export function patchSuite(
  name: string,
  texts: Texts,
  before: Setup,
  after: Setup,
): Map<string, string> {
  const written = read(name, texts).suite;
  const [was, is] = [sharedSetup(before), sharedSetup(after)];
  const formerNames = formerNamesOf(was, is);
  const old = linkedSuite(was, written.cases);
  const wanted = inWrittenOrder(linkedSuite(is, written.cases), old, written, formerNames);
  checkSameCommands(name, written, wanted);
  checkMain(was, is, wanted);
  checkWritable(after, wanted, written);

  const editor = new YamlEditor(texts.get(name) ?? '');
  const sides: Sides = {
    written: editor.value,
    before: valueFrom(asWritten(withModelsAsWritten(old, written, wanted))) as Fields,
    after: valueFrom(asWritten({ ...wanted, models: modelsKept(written, wanted) })) as Fields,
  };
  changeMain(editor, sides, was, is, formerNames.variants);
  const how = { columnsBefore: before.columns, columnsAfter: after.columns, formerNames };
  const patched = new Map([...texts, ...mend(editor, sides, how, texts), [name, editor.text]]);
  checkMeans(name, patched, after, wanted);
  return new Map([...patched].filter(([path, text]) => text !== texts.get(path)));
}

/** The suite with another file of cases, which needs no `import` settings. */
export function withCasesFile(text: string, casesPath: string): string {
  const editor = new YamlEditor(text);
  const wanted = editor.value.set('cases', casesPath);
  wanted.delete('import');
  editor.mend(wanted);
  if (isSame(editor.value, wanted)) return editor.text;
  throw new Problem(`Set “cases” in the suite to ${casesPath}, and remove its “import”.`);
}

/** A converted file has names and no headers, and a header can lead to another column's name. */
export function checkNeedsNoHeader(name: string, texts: Texts, columns: readonly Column[]): void {
  const file = read(name, texts);
  const meaning = (given: readonly Column[]): Value =>
    valueFrom(linkedSuite(setupFrom(file, given), file.suite.cases));
  const withHeaders = meaning(columns);
  for (const column of columns) {
    const unheaded = columns.map((each) =>
      each === column ? { ...each, header: undefined } : each,
    );
    if (!column.header || findColumn(unheaded, column.header)?.id === column.id) continue;
    if (isSame(withHeaders, meaning(unheaded))) continue;
    throw new Problem(
      `After converting, “${column.header}” would mean another column. In ${name}, write ${column.name} in its place first.`,
    );
  }
}

function read(name: string, texts: Texts): SuiteFile {
  return parseLinkedSuite(texts.get(name) ?? '', name, (file) => {
    const text = texts.get(normalPath(file));
    if (text === undefined) throw new Problem(`${file} is missing.`);
    return text;
  });
}

/** What the suite says, what that means, and what it should mean. */
interface Sides {
  readonly written: Fields;
  readonly before: Fields;
  readonly after: Fields;
}

type FormerNames = Record<'criteria' | 'questions' | 'variants', Map<string, string>>;
type Named = readonly { readonly id: string; readonly name: string }[];

function formerNamesOf(before: Setup, after: Setup): FormerNames {
  const among = (itemsOf: (setup: Setup) => Named): Map<string, string> => {
    const names = new Map(itemsOf(before).map(({ id, name }) => [id, name]));
    const stayed = itemsOf(after).filter(({ id }) => names.has(id));
    return new Map(stayed.map(({ id, name }) => [name, names.get(id) as string]));
  };
  return {
    criteria: among(({ criteria }) =>
      criteria.map(({ id, config }) => ({ id, name: config.name })),
    ),
    questions: among(({ settings }) => questionsOf(settings)),
    variants: among(({ settings }) => variantsOf(settings)),
  };
}

/** `before` may have the sheet's order and not the file's, which then stays unless it is changed. */
function inWrittenOrder(wanted: Suite, old: Suite, written: Suite, former: FormerNames): Suite {
  const namesIn = (suite: Suite, section: keyof FormerNames): string[] =>
    section === 'variants'
      ? [...(suite.variants?.keys() ?? [])].map((name) => name.trim())
      : (suite[section] ?? []).map(({ name }) => name);
  function ordered<Item>(section: keyof FormerNames, items: readonly Item[]): Item[] {
    const were = namesIn(wanted, section).map((name) => former[section].get(name));
    if (isReordered(namesIn(old, section), were)) return [...items];
    const stayed = namesIn(written, section).flatMap((name) => items[were.indexOf(name)] ?? []);
    return woven(stayed, items);
  }
  return {
    ...wanted,
    criteria: ordered('criteria', wanted.criteria),
    questions: wanted.questions && ordered('questions', wanted.questions),
    variants:
      wanted.variants &&
      new Map(
        ordered(
          'variants',
          [...wanted.variants].map(([name, each]): [string, typeof each] => [name, each]),
        ),
      ),
  };
}

/** A model that nothing uses stays, since someone may switch back to it. */
function modelsKept(written: Suite, wanted: Suite): Suite['models'] {
  return written.models || wanted.models ? { ...written.models, ...wanted.models } : undefined;
}

/** A key's variable that is not written follows the address, so it is written when that changes. */
function withModelsAsWritten(old: Suite, written: Suite, wanted: Suite): Suite {
  const models = Object.entries(written.models ?? {}).map(([name, model]) => {
    const next = modelNamed(wanted.models, name);
    const isImplied = next?.provider === model.provider && next.baseUrl === model.baseUrl;
    const implied = isImplied ? suiteModel(model).apiKeyEnv : undefined;
    return [name, { ...model, apiKeyEnv: model.apiKeyEnv ?? implied }] as const;
  });
  return { ...old, models: written.models && Object.fromEntries(models) };
}

function checkMain(before: Setup, after: Setup, wanted: Suite): void {
  const { id, name } = mainVariant(after.settings);
  if (hasSource(wanted.output) || id === mainVariant(before.settings).id) return;
  throw new Problem(
    `“${name}” has no source, so the suite’s gate could not judge it. Give it a prompt, a request or a column, or make another variant the main one.`,
  );
}

/**
 * Exchanges `output` with the variant that becomes the main one, in the text and in the sides. The
 * former output then stands under that variant's name, and is renamed or deleted as any other.
 */
function changeMain(
  editor: YamlEditor,
  { written, before }: Sides,
  was: Setup,
  is: Setup,
  formerNames: Map<string, string>,
): void {
  const [old, next] = [mainVariant(was.settings), mainVariant(is.settings)];
  if (old.id === next.id) return;
  const stays = variantsOf(is.settings).find(({ id }) => id === old.id);
  const variantsIn = (side: Fields): Fields => {
    const variants = side.get('variants');
    return new Map(isFields(variants) ? variants : []);
  };
  const place = [...variantsIn(written).keys()].find(
    (key) => key.trim() === formerNames.get(next.name),
  );
  if (place === undefined && !stays) return;
  const key = place ?? old.name;
  const exchange = (side: Fields, name: string): void => {
    const variants = variantsIn(side);
    const output = side.get('output') ?? null;
    side.set('output', variants.get(name) ?? null).set('variants', variants.set(name, output));
  };
  const keys = woven(
    [...written.keys()],
    ['cases', 'output', 'variants', ...written.keys()].filter(
      (it, at, all) => all.indexOf(it) === at,
    ),
  );
  const ready = new Map(keys.map((each) => [each, written.get(each) ?? null]));
  if (place === undefined) ready.set('variants', variantsIn(written).set(key, null));
  editor.mend(ready);
  editor.swap(['output'], ['variants', key]);
  exchange(written, key);
  exchange(before, key.trim());
  if (stays) formerNames.set(stays.name, key.trim());
}

/** Gives the texts of the files that the suite goes on naming. */
function mend(
  editor: YamlEditor,
  { written, before, after }: Sides,
  how: Omit<Respelling, 'holds'>,
  texts: Texts,
): Map<string, string> {
  const asked: [string, string][] = [];
  const noting = (file: string, text: string): boolean => asked.push([normalPath(file), text]) > 0;
  new Respeller({ ...how, holds: noting }).respell(written, before, after);
  const files = settledFiles(texts, asked);
  const respeller = new Respeller({
    ...how,
    holds: (file, text) => textOfFile(files.get(normalPath(file)) ?? '') === text,
  });
  const wanted = respeller.respell(written, before, after) as Value;
  editor.mend(wanted, respeller.origins);
  // What was moved under a block scalar may have become a part of it.
  editor.mend(wanted);
  return files;
}

function checkMeans(name: string, texts: Texts, after: Setup, wanted: Suite): void {
  const refusal = (cause: string): Problem =>
    new Problem(
      `This edit cannot be written into ${name} as that file is laid out. Undo it, and make it in the file. ${cause}`.trim(),
    );
  let file: SuiteFile, found: Suite;
  try {
    file = read(name, texts);
    found = linkedSuite(setupFrom(file, after.columns), wanted.cases);
  } catch (error) {
    throw refusal(messageOf(error));
  }
  // An input that is not written is settled from the cases, which are not at hand here.
  const comparable = (suite: Suite): Value =>
    valueFrom({
      ...suite,
      name: file.suite.name === undefined ? undefined : suite.name,
      order: [...(suite.variants?.keys() ?? [])],
      criteria: suite.criteria.map((config, at) =>
        'input' in (file.suite.criteria[at] ?? {}) ? config : { ...config, input: undefined },
      ),
    });
  if (!isSame(comparable(found), comparable(wanted))) throw refusal('');
}
