import { holdsConversations } from '#core/model/conversation/columns';
import { partsOf } from '#core/model/conversation/conversation';
import { readConversation } from '#core/model/conversation/read';
import { cellOf, type Case, type Column } from '#core/model/dataset';
import { titleOf } from '#core/model/names';
import { zipped, type Sequence } from '#core/model/lists/sequence';
import { counted, listSome } from '#core/model/wording';
import { onLines, type Row } from './table';

/** A notice for each column of conversations. `rows` are the cases' own. */
export function conversationCounts(
  { columns, cases }: { readonly columns: readonly Column[]; readonly cases: Sequence<Case> },
  rows: Sequence<Row>,
): string[] {
  const chats = columns.filter((column) => !column.hidden && holdsConversations(column, cases));
  return chats.map((column) => {
    let [conversations, turns, calls] = [0, 0, 0];
    const strays: number[] = [];
    let firstFault = '';
    const strayLines: number[] = [];
    let [place, firstLine, lastLine] = [0, 0, 0];
    for (const [text, line] of zipped(
      cases,
      rows,
      (each, { line }) => [cellOf(each, column.id), line] as const,
    )) {
      if (place++ === 0) firstLine = line;
      lastLine = line;
      if (text === '') continue;
      const read = readConversation(text);
      if ('fault' in read) {
        firstFault ||= read.fault;
        strays.push(place);
        strayLines.push(line);
        continue;
      }
      conversations++;
      turns += read.turns.length;
      calls += partsOf(read.turns, 'call').length;
    }
    const counts = `The column ${titleOf(column)} holds ${counted(conversations, 'conversation')}, with ${counted(turns, 'turn')} and ${counted(calls, 'tool call')}.`;
    if (strays.length === 0) return counts;
    const isOne = strays.length === 1;
    const where =
      firstLine === lastLine
        ? `${isOne ? 'case' : 'cases'} ${listSome(strays)}`
        : onLines(strayLines);
    const which = isOne
      ? `One cell is not a conversation, and stays text (${where}):`
      : `${counted(strays.length, 'cell')} are not conversations, and stay text (${where}). In the first,`;
    return `${counts} ${which} ${firstFault}.`;
  });
}
