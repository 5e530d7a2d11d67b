import { writeRows, type CellWrite } from '#core/commands/cells';
import { addColumns } from '#core/commands/columns';
import { changeSetting } from '#core/commands/settings';
import { joinEdits, type Assignment, type Edit } from '#core/model/change';
import { inOneLine } from '#core/model/conversation/one-line';
import { cellOf, type Case, type CaseId, type Column } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { titleOf } from '#core/model/names';
import { gather, stepThrough, type Steps } from '#core/model/lists/steps';
import { counted, quoted } from '#core/model/wording';
import { newExpectedName } from './expectations';

export interface Accepted extends Edit {
  /** What went where, and what it replaced. */
  readonly summary: string;
}

const label = 'accept the output';

const quotedCell = (text: string): string =>
  quoted(/^\[\s*\{\s*"name"/.test(text) ? inOneLine(text) : text);

function describeWrites(draft: Draft, column: Column, writes: readonly CellWrite[]): string {
  const replaced = writes
    .map(({ id }) => cellOf(draft.case(id) as Case, column.id))
    .filter((text) => text !== '');
  const [first] = writes;
  if (first && writes.length === 1) {
    const was = replaced[0] === undefined ? '' : ` (was ${quotedCell(replaced[0])})`;
    return `Set ${titleOf(column)} to ${quotedCell(first.text)}${was}.`;
  }
  const over = replaced.length > 0 ? `, replacing ${counted(replaced.length, 'value')}` : '';
  return `Set ${titleOf(column)} in ${counted(writes.length, 'case')}${over}.`;
}

/** Writes expected values that were taken from the outputs, which therefore stay current. */
export function* writeAccepted(draft: Draft, writes: readonly CellWrite[]): Steps<Accepted> {
  const summary = draft.columns
    .flatMap((column) => {
      const own = writes.filter((write) => write.column === column.id);
      return own.length > 0 ? describeWrites(draft, column, own) : [];
    })
    .join(' ');
  const byCase = new Map<CaseId, CellWrite[]>();
  yield* stepThrough(
    writes,
    (write) => byCase.get(write.id)?.push(write) ?? byCase.set(write.id, [write]),
  );
  const options = { label, keepsOutputCurrent: true };
  return { ...(yield* writeRows(draft, [...byCase.values()], 1, (own) => own, options)), summary };
}

/** The new column takes later accepted outputs too. */
export function* acceptIntoNewColumn(draft: Draft, cases: readonly Case[]): Steps<Accepted> {
  const added = addColumns(draft, [newExpectedName]);
  const { id: column, name } = added.columns[0] as Column;
  const assignments = yield* gather(cases, ({ id, output }): Assignment[] =>
    output?.text ? [{ to: 'cell', id, column, after: output.text }] : [],
  );
  return {
    ...joinEdits(label, [
      added,
      changeSetting(draft, 'expectedColumn', column),
      { label, assignments },
    ]),
    summary: `Copied ${counted(assignments.length, 'output')} to a new column, ${name}.`,
  };
}
