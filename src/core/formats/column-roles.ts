import { holdsConversations } from '#core/model/conversation/columns';
import { cellOf, type Case, type Column, type ColumnId } from '#core/model/dataset';
import { isObject, parsed } from '#core/model/json-text';
import { outputFromColumn } from '#core/model/outputs';
import { firstOf, someOf, type Sequence } from '#core/model/lists/sequence';

export interface LikelyOutputs {
  readonly column: ColumnId;
  /** Set where the column holds objects with one text field. It is a guess to confirm. */
  readonly jsonPath?: string;
  /** Set where it holds conversations. */
  readonly reply?: 'last';
}

export const outputNames =
  /^(?:(?:actual|model|llm|generated|bot|ai)_?(?:output|answer|response|text)|output(?:_\d+|_text)?|actual|response|completion|prediction|generation|salida|respuesta_(?:del_)?modelo)$/;
export const expectedNames =
  /^(?:expected\w*|ideal|reference\w*|ground_truth|gold(?:en)?(?:_\w+)?|target|label|(?:best|correct)_answer|\w*esperad[oa])$/;
/** Beside a column of expected values these are outputs; alone they are the expected values. */
export const answerNames = /^(?:answer|reply|result|respuesta)$/;

const sampleSize = 20;

/** The text that a file's ratings are about. A JSON path is too much of a guess for that. */
export function likelyText(testCase: Case, { column, reply }: LikelyOutputs): string {
  return outputFromColumn(testCase, { kind: 'column', column, reply })?.text ?? '';
}

/** The column that looks as if it held a model's answers. `declared` is the file's own word on that. */
export function findLikelyOutputs(
  columns: readonly Column[],
  cases: Sequence<Case>,
  declared?: ColumnId,
): LikelyOutputs | undefined {
  const chat = columns.find((column) => holdsConversations(column, cases));
  const replies = chat && ({ column: chat.id, reply: 'last' } as const);
  if (declared !== undefined) {
    // An export's outputs are text alone. The replies that they came from have the tool calls too.
    const areReplies =
      replies && !someOf(cases, (each) => likelyText(each, replies) !== cellOf(each, declared));
    return areReplies ? replies : { column: declared };
  }
  const filled = filledAmong(columns, cases);
  const hasExpected = filled.some(({ name }) => expectedNames.test(name));
  const named =
    filled.findLast(({ name }) => /^(?:output_\d+|actual_output)$/.test(name)) ??
    filled.find(({ name }) => outputNames.test(name) || (hasExpected && answerNames.test(name)));
  if (named) return { column: named.id };
  const sample = firstOf(cases, sampleSize);
  if (replies && sample.some((each) => likelyText(each, replies))) return replies;
  if (!hasExpected) return undefined;
  for (const column of filled.toReversed()) {
    if (!column.json || expectedNames.test(column.name) || /meta|input/.test(column.name)) continue;
    const key = onlyTextField(sample.map((each) => cellOf(each, column.id)));
    if (key !== undefined) return { column: column.id, jsonPath: `$.${key}` };
  }
  return undefined;
}

function filledAmong(columns: readonly Column[], cases: Sequence<Case>): Column[] {
  const empty = new Set(columns);
  for (const each of cases) {
    for (const column of empty) if (cellOf(each, column.id)) empty.delete(column);
    if (empty.size === 0) break;
  }
  return columns.filter((column) => !empty.has(column));
}

function onlyTextField(cells: readonly string[]): string | undefined {
  const keys = new Set<string>();
  for (const value of cells.filter(Boolean).map(parsed)) {
    if (!isObject(value)) return undefined;
    for (const key of Object.keys(value)) if (typeof value[key] === 'string') keys.add(key);
  }
  const [key = ''] = keys;
  return keys.size === 1 && /^[a-z_]\w*$/i.test(key) ? key : undefined;
}
