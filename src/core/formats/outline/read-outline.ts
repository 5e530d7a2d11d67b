import { z } from 'zod';
import { folded } from '#core/model/labels/answer-text';
import { fingerprint } from '#core/model/fingerprint';
import { parsed } from '#core/model/json-text';
import { limits } from '#core/model/limits';
import { distinctName } from '#core/model/names';
import { firstVariant } from '#core/model/variants';
import { listSome, quoted } from '#core/model/wording';
import { ImportProblem } from '../import-options';
import { questionSchema, variantId, variantShape } from '../setup-schemas';
import type { LongTable } from '../table';
import {
  groupsOf,
  mainHeader,
  outlineHeader,
  prefixOf,
  spellerOf,
  variantColumns,
  type Outline,
  type OutlinedQuestion,
  type OutlinedVariant,
} from './outline';

const source = z.object({
  column: z.string(),
  jsonPath: z.string().optional(),
  reply: z.literal('last').optional(),
  empty: z.literal('grade').optional(),
});

const areApart = (items: readonly { id: string }[]): boolean =>
  new Set(items.map(({ id }) => id)).size === items.length;

const outlineSchema = z
  .object({
    variants: z
      .array(z.object({ ...variantShape, source: source.optional() }))
      .refine(areApart, 'two have one id'),
    main: variantId,
    questions: z.array(questionSchema).refine(areApart, 'two have one id'),
  })
  .refine(({ variants, main, questions }) => {
    const used = questions.flatMap((each) => (each.about === 'pair' ? each.between : []));
    return [main, ...used].every((id) => variants.some((each) => each.id === id));
  }, 'it names a variant that it does not list');

/** What a column says of the whole file. Any row may hold it, as the rows may have been sorted. */
function statedIn(
  { fields, rows }: LongTable,
  header: string,
): { line: number; text: string } | undefined {
  const index = fields.findIndex((each) => each.header === header);
  if (index === -1) return undefined;
  let stated: { line: number; text: string } | undefined;
  for (const { line, values } of rows) {
    const text = values[index];
    if (!text?.trim()) continue;
    stated ??= { line, text };
    if (text === stated.text) continue;
    throw new ImportProblem(
      `Lines ${stated.line} and ${line} differ in ${header}, so the file joins two exports. Import one, and append the other.`,
    );
  }
  return stated;
}

export function outlineIn(table: LongTable): Outline | undefined {
  const row = statedIn(table, outlineHeader);
  if (!row) return undefined;
  const { data, error } = outlineSchema.safeParse(parsed(row.text));
  if (data) return data as Outline;
  const cause = [error.issues[0]?.path.join('.'), error.issues[0]?.message].filter(Boolean);
  throw new ImportProblem(
    `Line ${row.line} has a damaged ${outlineHeader} (${cause.join(': ')}). Export the file again, or empty that cell.`,
  );
}

const idFor = (kind: string, name: string): string => kind + fingerprint(name).toString(36);

/** What a file that has lost its outline has columns for, of the sheet that it is read for. */
function presentIn(
  { variants, questions }: Outline,
  given: readonly string[],
  mainName: string | undefined,
): Outline {
  const headers = given.map(folded);
  const hasColumns = ({ name }: OutlinedVariant): boolean => {
    const prefix = folded(prefixOf(name));
    return (
      variantColumns.some((each) => headers.includes(prefix + each)) ||
      headers.some((header) => header.startsWith(`${prefix}question.`))
    );
  };
  const others = variants.filter(hasColumns);
  const rest = variants.filter((each) => !others.includes(each));
  const listed = rest.find(({ name }) =>
    mainName ? folded(name) === folded(mainName) : rest.length === 1,
  );
  // If the sheet does not know it by name, it is a first variant, which is matched by its outputs.
  const name = mainName ?? 'output';
  const id = others.some((each) => each.id === firstVariant) ? idFor('v', name) : firstVariant;
  const own = listed ?? { id, name };
  const kept = listed
    ? variants.filter((each) => each === own || others.includes(each))
    : [own, ...others];
  const isAsked = (question: OutlinedQuestion): boolean =>
    headers.some((header) => header.includes(folded(`question.${question.name}`))) &&
    (question.about !== 'pair' ||
      question.between.every((id) => kept.some((each) => each.id === id)));
  return { variants: kept, main: own.id, questions: questions.filter(isAsked) };
}

const noSheet: Outline = { variants: [], main: firstVariant, questions: [] };

export function headersOf(outline: Outline): Set<string> {
  return new Set(
    groupsOf(outline, outline.questions).flatMap(({ prefix, questions }) => [
      ...(prefix ? variantColumns.map((name) => prefix + name) : []),
      ...questions.flatMap(({ headers }) => headers),
    ]),
  );
}

/**
 * The file's outline, or else the sheet's, with whatever else the headers name. Nothing says what
 * such a question takes, so it takes text.
 */
export function completeOutline(
  table: LongTable,
  ofSheet = noSheet,
): { outline: Outline; notices: string[] } {
  const headers = table.fields.map(({ header }) => header);
  const mainName = statedIn(table, mainHeader)?.text;
  let outline = outlineIn(table) ?? presentIn(ofSheet, headers, mainName);
  const namesBy = (pattern: RegExp): string[] => {
    const spelled = spellerOf(headersOf(outline));
    const names = headers.flatMap((header) =>
      spelled(header) ? [] : (pattern.exec(header)?.[1] ?? []),
    );
    return [...new Set(names)];
  };

  const variants = namesBy(/^variant\.(.+)\.output$/s).map((name): OutlinedVariant => ({
    id: idFor('v', name),
    name,
  }));
  const isTaken = {
    has: (name: string) => variants.some((each) => folded(each.name) === folded(name)),
  };
  const listed = outline.variants.map((each) =>
    each.id === outline.main ? { ...each, name: distinctName(each.name, isTaken) } : each,
  );
  outline = { ...outline, variants: [...listed, ...variants] };

  const names = namesBy(/^(?:variant\..+\.)?question\.(.+?)(?:\.rater|\.answers)?$/s).filter(
    (name) => !outline.questions.some((each) => folded(each.name) === folded(name)),
  );
  const questions = names.map((name): OutlinedQuestion => ({
    id: idFor('q', name),
    name,
    about: 'output',
    kind: 'text',
  }));
  outline = { ...outline, questions: [...outline.questions, ...questions] };

  for (const kind of ['variants', 'questions'] as const) {
    if (outline[kind].length > limits[kind])
      throw new ImportProblem(
        `The file has more than ${limits[kind]} ${kind}, the most that a dataset holds.`,
      );
  }
  const notice = `The file does not say what is asked in ${listSome(names.map(quoted))}, so the answers were read as text about the output. An export says so in the ${outlineHeader} of its first case.`;
  return { outline, notices: names.length > 0 ? [notice] : [] };
}
