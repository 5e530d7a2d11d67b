// What stands for a conversation where there is room for one line.
import { cellOf, type Case, type Cells, type Column, type ColumnId, type Output } from '../dataset';
import { textOf, type Conversation, type Part, type Turn } from './conversation';
import { inOneLine, spellCall, spellWholeCall } from './one-line';
import { conversationIn } from './read';
import { callsInPlaceOfText, settingOf } from './reply';

interface Preview {
  /** Every message counts, those of the system and of tools included. */
  readonly turnCount: number;
  readonly text: string;
}

function lineOf(turn: Turn): string {
  const spelled = (part: Part): string => {
    if (part.kind === 'other') return `[${part.label}]`;
    return part.kind === 'call' ? spellCall(part) : inOneLine(part.text);
  };
  return textOf(turn) || turn.parts.map(spelled).join(' ').trim();
}

function previewIn(text: string): Preview | undefined {
  const turns = conversationIn(text)?.turns;
  const shown = turns?.findLast(({ role }) => role === 'user') ?? turns?.at(-1);
  return turns && shown && { turnCount: turns.length, text: lineOf(shown) };
}

/** The cell as a list shows it: a conversation's last user message, and any other text as it is. */
export function gistOf(cell: string): string {
  return previewIn(cell)?.text ?? cell;
}

interface Known {
  readonly text: string;
  readonly preview: Preview | undefined;
}

const jsonStart = /^\s*[[{]/;
// A case's cells stay the same object until one of them is edited.
const previews = new WeakMap<Cells, Map<ColumnId, Known>>();

/** Nothing unless the cell is a conversation. Each cell is read once. */
export function previewOf(testCase: Case, column: ColumnId): Preview | undefined {
  const text = cellOf(testCase, column);
  if (!jsonStart.test(text)) return undefined;
  const ofCase = previews.get(testCase.cells) ?? new Map<ColumnId, Known>();
  const known = ofCase.get(column);
  if (known?.text === text) return known.preview;
  const preview = previewIn(text);
  previews.set(testCase.cells, ofCase.set(column, { text, preview }));
  return preview;
}

/** Whether the cell may be JSON, in a case with a conversation. There, JSON is spelled for reading. */
export function isRecordBesideChat(testCase: Case, column: ColumnId): boolean {
  return (
    jsonStart.test(cellOf(testCase, column)) &&
    Object.keys(testCase.cells).some((other) => previewOf(testCase, other))
  );
}

/** `gistOf` for a case's cell, where the same cells are asked for again and again. */
export function shownText(testCase: Case, column: ColumnId): string {
  return previewOf(testCase, column)?.text ?? cellOf(testCase, column);
}

/**
 * A cell as it is shown next to the output, up to about `room` characters. Of a conversation that is
 * the message which the output answers, and JSON beside one is spelled as names and values.
 */
export function shownLine(testCase: Case, column: ColumnId, room: number): string {
  const text = cellOf(testCase, column);
  const conversation = previewOf(testCase, column) && conversationIn(text);
  if (!conversation) return (isRecordBesideChat(testCase, column) && inOneLine(text, room)) || text;
  const asked = settingOf(conversation, testCase.output).before.findLast(
    ({ role }) => role === 'user',
  );
  return asked ? lineOf(asked) : shownText(testCase, column);
}

/** A conversation is what tells its case from others, so a list of cells begins with it. */
export function chatsFirst(testCase: Case, columns: readonly Column[]): Column[] {
  const rank = ({ id }: Column): number => (previewOf(testCase, id) ? 0 : 1);
  return columns.toSorted((a, b) => rank(a) - rank(b));
}

/** An output's text, or its calls where it has no text of its own. */
export function shownOutput(output: Output): string {
  return callsInPlaceOfText(output)?.map(spellCall).join('; ') ?? output.text;
}

/** The first message, call or result in which the pattern is found, as one line. */
export function lineMatching({ turns }: Conversation, pattern: RegExp): string | undefined {
  for (const part of turns.flatMap(({ parts }) => parts)) {
    if (part.kind === 'other') continue;
    const line = part.kind === 'call' ? spellWholeCall(part) : inOneLine(part.text);
    if (pattern.test(line)) return line;
  }
  return undefined;
}
