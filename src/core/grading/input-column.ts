import { holdsConversations } from '#core/model/conversation/columns';
import { categoricalColumns } from '#core/model/categories';
import {
  cellOf,
  columnSourceOf,
  holdsOutputs,
  type Case,
  type Column,
  type DatasetContent,
  type Setup,
} from '#core/model/dataset';
import { hasVariants } from '#core/model/variants';
import { namesIn } from '#core/prompt/template';
import { columnsRead } from './column-references';
import type { CriterionConfig } from './criterion';
import { fieldsWith, hasScript, textsWith } from './descriptors';

export const inputName = /^(?:user_)?(?:input|question|query|prompt|instruction)$/i;
const otherName =
  /(?:^|_)(?:id|index|output|answer|response|reply|completion|expected|reference|label|context)(?:_|$)/i;
/** By its last word: `order_status` is a category, and `status_update` a text. */
const metadataName =
  /(?:^|_)(?:uuid|at|date|time|datetime|timestamp|created|updated|category|channel|type|status|priority|difficulty|language|lang|locale|split|tags?)$/i;

const id = /^(?:\p{Script=Latin}*[-_#]?\d+|[\da-f-]{16,}|[a-z]+[-_](?=\w*\d)\w{8,}|\S+@\S+)$/iu;
const numericDate = /^\d{1,4}[-/.年]\d{1,2}[-/.月]\d{1,4}日?(?:[T ,]+\d[\d:.+\- ]*[A-Z]{0,4})?$/u;
const spelledDate = /^(?:\d{1,2}\.? (?:de )?\p{L}+\.?,? (?:de )?|\p{L}+\.? \d{1,2},? )\d{4}$/u;
/** Unlike a question that is asked again and again. */
const shortLabel = /^(?=.{1,30}$)(?:\S+ ){0,2}\S*[^\s.?!。？！؟]$/u;

/** Whether the name alone says that the column is not an input. */
export function isNamedOtherwise(name: string): boolean {
  return otherName.test(name) || metadataName.test(name);
}

/** Of the first cases. No later one has a say in which column is the input. */
export const sampleSize = 200;
const longestMetadata = 60;

function holdsMetadata(column: Column, sample: readonly Case[]): boolean {
  const values = sample.map((each) => cellOf(each, column.id)).filter(Boolean);
  const mostlyMatch = (...patterns: RegExp[]): boolean =>
    values.filter((text) => text.length <= longestMetadata && patterns.some((it) => it.test(text)))
      .length >
    0.8 * values.length;
  return (
    mostlyMatch(id, numericDate, spelledDate) ||
    (mostlyMatch(shortLabel) && categoricalColumns(sample, [column]).length > 0)
  );
}

/** Whether the cases give no reason to pass over the column as the input. */
export function mayBeInput(column: Column, cases: readonly Case[]): boolean {
  return !holdsMetadata(column, cases.slice(0, sampleSize));
}

/**
 * The column that a model is shown as the case's input, unless the user names another. Given cases,
 * it also passes over ids, dates and categories whose names do not give them away.
 */
export function likelyInput(
  columns: readonly Column[],
  cases: readonly Case[] = [],
): Column | undefined {
  const candidates = columns.filter(({ name, retrieval }) => !retrieval && !isNamedOtherwise(name));
  return (
    columns.find(({ name }) => inputName.test(name)) ??
    candidates.find((column) => mayBeInput(column, cases)) ??
    candidates[0]
  );
}

/** Whether the criterion takes an input and names none. */
function lacksInput(config: CriterionConfig): boolean {
  const [field] = fieldsWith(config, 'input');
  return field !== undefined && Reflect.get(config, field) === undefined;
}

/** A template with variables needs none. */
function automaticInput(
  config: CriterionConfig,
  columns: readonly Column[],
  cases?: readonly Case[],
): string | undefined {
  const variables = namesIn(...textsWith(config, 'template').map(([, text]) => text));
  if (!lacksInput(config) || variables.some((name) => name !== 'output')) return undefined;
  const named = columnsRead(config);
  const others = columns.filter(({ name }) => !named.includes(name));
  return likelyInput(others, cases)?.name;
}

function naming(config: CriterionConfig, input: string | false | undefined): CriterionConfig {
  if (input === undefined) return config;
  return { ...config, [fieldsWith(config, 'input')[0] as string]: input };
}

export function withInput(config: CriterionConfig, columns: readonly Column[]): CriterionConfig {
  return naming(config, automaticInput(config, columns));
}

/** The conversations that the outputs answer: those that are replayed, or whose last reply is taken. */
export function answeredColumn({
  settings,
  columns,
}: Pick<Setup, 'settings' | 'columns'>): Column | undefined {
  const source = columnSourceOf(settings);
  if (source) return source.reply && columns.find(({ id }) => id === source.column);
  const replayed = settings.prompt?.messages.flatMap((each) => ('from' in each ? each.from : []));
  return columns.find(({ name }) => replayed?.includes(name));
}

/** That column, else the first that holds conversations. */
export function conversationColumn(dataset: Omit<DatasetContent, 'criteria'>): Column | undefined {
  const { settings, columns, cases } = dataset;
  return (
    answeredColumn(dataset) ??
    columns.find((each) => !holdsOutputs(settings, each.id) && holdsConversations(each, cases))
  );
}

/**
 * Names the input where the cases show that column names alone would mislead. Grading goes by the
 * names, so that no edit of a cell can change which column a criterion reads. A reply makes no sense
 * without its conversation, so that is the input whatever other columns a rubric names.
 */
export function withInputSettled(
  config: CriterionConfig,
  { settings, columns, cases }: Omit<DatasetContent, 'criteria'>,
  conversations?: Column,
): CriterionConfig {
  const own = columns.filter(({ id }) => !holdsOutputs(settings, id));
  const isFree = conversations && !columnsRead(config).includes(conversations.name);
  const input =
    isFree && lacksInput(config) ? conversations.name : automaticInput(config, own, cases);
  if (input === automaticInput(config, columns)) return config;
  // Left to the names, it would be shown one of the variants' outputs as the input.
  const needsNone = input === undefined && hasVariants(settings) && config.type !== 'relevancy';
  return naming(config, needsNone ? false : input);
}

/** The columns whose cells can affect a verdict. */
export function inputColumns(config: CriterionConfig, columns: readonly Column[]): Column[] {
  if (hasScript(config)) return [...columns];
  const names = columnsRead(withInput(config, columns));
  return columns.filter(({ name }) => names.includes(name));
}
