// One of our exports that has variants, questions or a split, as the dataset that it was.
import { answerField } from '#core/model/labels/answers';
import { pickFields } from '#core/model/case-fields';
import {
  cellOf,
  columnSourceOf,
  type Case,
  type Column,
  type ColumnSource,
  type RaterId,
  type Settings,
  type VariantFields,
  type VariantId,
} from '#core/model/dataset';
import { withValue } from '#core/model/entries';
import { parsed } from '#core/model/json-text';
import { checkCellLength } from '#core/model/limits';
import { ordersBetween } from '#core/model/lists/order';
import { outputFromColumn } from '#core/model/outputs';
import { questionsOf, type Question } from '#core/model/labels/questions';
import { mapped } from '#core/model/lists/list';
import { checked, zipped } from '#core/model/lists/sequence';
import { caseIn, firstVariant, settingsIn } from '#core/model/variants';
import { casesFrom, type LongFile } from '../import-cases';
import type { ImportOptions } from '../import-options';
import { systemFields, systemRules, type SystemCells } from '../system-columns';
import type { LongTable } from '../table';
import {
  assignedHeader,
  groupsOf,
  mainHeader,
  outlineHeader,
  spellerOf,
  variantColumns,
  type Group,
  type Outline,
} from './outline';
import { answersFrom, refusal, type ReadRow } from './read-answers';
import { completeOutline, headersOf } from './read-outline';

function byId<Item extends { readonly id: string }>(
  items: readonly Item[],
): Record<string, Item & { order: string }> {
  const orders = ordersBetween(undefined, undefined, items.length);
  return Object.fromEntries(
    items.map((each, at) => [each.id, { ...each, order: orders[at] as string }]),
  );
}

function settingsFrom(
  { variants, main, questions }: Outline,
  columns: readonly Column[],
): Settings {
  const idOf = (name: string): string | undefined => columns.find((each) => each.name === name)?.id;
  let settings: Settings = { name: '' };
  if (variants.length > 1 || main !== firstVariant)
    settings = {
      name: '',
      variants: byId(variants.map(({ source, ...variant }) => variant)),
      mainVariant: main,
    };
  for (const { id, source } of variants) {
    const column = source && idOf(source.column);
    const path = id === firstVariant ? ['outputSource'] : ['others', id, 'outputSource'];
    if (column) settings = withValue(settings, path, { kind: 'column', ...source, column });
  }
  // A column that the file lacks keeps its place, as it has one in the answers' fingerprints.
  const asked = questions.map((each) =>
    each.about === 'case'
      ? { ...each, columns: each.columns.map((name) => idOf(name) ?? 'absent') }
      : each,
  );
  return asked.length > 0 ? { ...settings, questions: byId(asked) } : settings;
}

/** A column's output has what a file's text lacks, such as tool calls. One that differs is held. */
function outputFields(text: string, testCase: Case, source?: ColumnSource): VariantFields {
  const output = source && outputFromColumn(testCase, source);
  if (output && (output.text === text || !text)) return { output };
  return text ? { output: { text }, ...(source && { outputOutdated: true }) } : {};
}

function ratingFields(row: ReadRow, prefix: string, text: string, rater: RaterId): VariantFields {
  const cells: SystemCells = {};
  for (const name of variantColumns) {
    const cell = row.cell(prefix + name);
    if (name === 'output' || cell === undefined) continue;
    const rule = systemRules[name];
    if (cell.trim() && rule && !rule.accepts(cell))
      throw refusal(row, prefix + name, cell, rule.expected);
    cells[name] = cell;
  }
  return systemFields(cells, { text, isDeclared: text !== '' }, rater);
}

function assignedIn(row: ReadRow): Pick<Case, 'assignedTo'> {
  const text = row.cell(assignedHeader)?.trim();
  if (!text) return {};
  const names = text.startsWith('[')
    ? parsed(text)
    : text.split(',').flatMap((name) => name.trim() || []);
  const isName = (name: unknown): name is string => typeof name === 'string' && name !== '';
  if (Array.isArray(names) && names.every(isName)) return { assignedTo: names };
  throw refusal(row, assignedHeader, text, 'a list of names');
}

interface Reading {
  readonly settings: Settings;
  readonly groups: readonly Group<Question>[];
  readonly outputsColumn: string;
  readonly rater: RaterId;
}

function caseFrom(
  read: Case,
  row: ReadRow,
  { settings, groups, outputsColumn, rater }: Reading,
): Case {
  const { [outputsColumn]: moved, ...cells } = read.cells;
  const { ratings, failureMode, failureModeFor, quoted, ...rest } = read;
  const strings = quoted?.filter((id) => id !== outputsColumn);
  const bare: Case = { ...rest, cells, ...(strings?.length && { quoted: strings }) };
  const others: Record<VariantId, VariantFields> = {};
  for (const { variant, prefix } of groups) {
    const text = prefix ? (row.cell(`${prefix}output`) ?? '') : cellOf(read, outputsColumn);
    if (prefix) checkCellLength(text, `Line ${row.line}, in ${prefix}output,`);
    const made = outputFields(text, bare, columnSourceOf(settingsIn(settings, variant.id)));
    const said = prefix
      ? ratingFields(row, prefix, text, rater)
      : pickFields(read, ['ratings', 'failureMode', 'failureModeFor']);
    if (made.output ?? Object.keys(said).length > 0) others[variant.id] = { ...made, ...said };
  }
  const { [firstVariant]: first, ...further } = others;
  let testCase: Case = {
    ...bare,
    ...first,
    ...(Object.keys(further).length > 0 && { others: further }),
  };
  for (const { variant, questions } of groups) {
    const seen = questions.length > 0 ? caseIn(testCase, variant.id) : testCase;
    for (const { question, headers } of questions) {
      const answers = answersFrom(row, seen, { question, headers, settings, unnamed: rater });
      const within =
        question.about === 'output' && variant.id !== firstVariant ? ['others', variant.id] : [];
      if (answers)
        testCase = withValue(testCase, [...within, answerField(question), question.id], answers);
    }
  }
  return testCase;
}

export function withVariantsRead(
  table: LongTable,
  fileName: string,
  rater: RaterId,
  ofSheet: ImportOptions['outline'],
): LongFile {
  const { outline, notices } = completeOutline(table, ofSheet);
  const spelled = spellerOf(
    headersOf(outline).add(outlineHeader).add(mainHeader).add(assignedHeader),
  );
  const indexes = new Map<string, number>();
  const fields = table.fields.map((field, index) => {
    const header = spelled(field.header);
    if (!header || indexes.has(header))
      return /^variant\..+\.criterion\./s.test(field.header)
        ? { ...field, role: 'results' as const }
        : field;
    indexes.set(header, index);
    return { ...field, role: 'read-apart' as const };
  });
  const rows = mapped(table.rows, ({ line, values }): ReadRow => ({
    line,
    cell: (header) =>
      indexes.has(header) ? (values[indexes.get(header) as number] ?? '') : undefined,
  }));
  const read = casesFrom({ ...table, fields }, fileName, rater);
  const cases = indexes.has(assignedHeader)
    ? checked(zipped(read.cases, rows, (each, row) => ({ ...each, ...assignedIn(row) })))
    : read.cases;
  if (outline.variants.length === 1 && outline.questions.length === 0) return { ...read, cases };

  const { outputsColumn = '' } = read;
  const columns = read.columns.filter(({ id }) => id !== outputsColumn);
  const settings = settingsFrom(outline, columns);
  const reading = {
    settings,
    groups: groupsOf(outline, questionsOf(settings)),
    outputsColumn,
    rater,
  };
  const whole = {
    settings,
    columns,
    cases: checked(zipped(cases, rows, (each, row) => caseFrom(each, row, reading))),
    // The outputs are no column here, so they were not renamed.
    notices: read.notices
      .filter((each) => !/^Renamed[^,]*: "output" → \w+\.$/.test(each))
      .concat(notices),
  };
  return { ...read, cases, whole };
}
