import fc from 'fast-check';
import { draftOf } from '#core/coverage/testing/draft';
import { acceptIntoNewColumn, writeAccepted } from '#core/expected/accept';
import type { Change, Edit } from '#core/model/change';
import type { Draft } from '#core/model/draft';
import { newId } from '#core/model/ids';
import { Problem } from '#core/model/problem';
import type { Question } from '#core/model/labels/questions';
import { atOnce } from '#core/model/lists/steps';
import type { UndoHistory } from '#core/model/edits/undo';
import { addCases, deleteCases } from '../cases';
import { fillCells, writeCells } from '../cells';
import { addColumns, renameColumn, setColumnsHidden } from '../columns';
import { deleteCriterion, saveCriterion } from '../criteria';
import { moveColumn, pinColumn, resizeColumn } from '../layout';
import { copyColumnToOutputs } from '../outputs';
import { writeFeedback } from '../ratings';
import { replaceInCells } from '../replace';
import { changeSetting } from '../settings';
import { answerCases } from '../answers';
import { copyVariant } from './copy-variant';
import { makeMain, renameVariant } from '../variants';
import {
  deleteColumn,
  deleteVariant,
  duplicateCases,
  keepOutputs,
  moveCases,
  pasteBlock,
  toggleRating,
} from './at-once';

export const seeded = { seed: 20_240_607, numRuns: 200 };

export const startingDraft = (): Draft =>
  draftOf(
    ['question', 'answer'],
    ['a', 'b', 'ñ', 'a'].map((text) => ({ question: `q${text}`, answer: text, output: 'a' })),
    [{ expected: { column: 'answer' } }],
  );

export const tone: Question = {
  id: 'tone',
  order: 'a0',
  name: 'Tone',
  about: 'output',
  kind: 'scale',
  min: 1,
  max: 5,
};

/** A step's numbers as things in the draft, so that any step makes sense after any other. */
function targets(draft: Draft, { row, place, text, rater }: Step) {
  const at = row % Math.max(1, draft.caseCount);
  const ids = draft.caseIds.slice(at, at + 1 + (place % 3));
  const column = draft.columns[place % draft.columns.length]!;
  return {
    draft,
    at,
    ids,
    column,
    text,
    place,
    criterion: draft.criteria[row % (draft.criteria.length + 1)],
    side: place % 2 ? ('before' as const) : ('after' as const),
    rater: { id: rater ?? `rater${place % 2}` },
    writes: ids.map((id) => ({ id, column: column.id, text })),
  };
}

const commands: Record<string, (t: ReturnType<typeof targets>) => Edit | undefined> = {
  writeCells: (t) => writeCells(t.draft, t.writes),
  addCases: (t) => addCases(t.draft, [{ cells: { [t.column.id]: 'new' } }, { cells: {} }], t.at),
  deleteCases: (t) => deleteCases(t.draft, t.ids),
  duplicateCases: (t) => duplicateCases(t.draft, t.ids),
  moveCases: (t) => moveCases(t.draft, t.ids, t.draft.caseIds[t.place % 4] ?? '', t.side),
  fillCells: (t) => atOnce(fillCells(t.draft, t.ids, [t.column.id], () => t.text, 'fill')),
  replaceInCells: ({ draft, column, text }) => {
    const finding = { text: 'a', matchCase: false, wholeCell: false };
    const search = { ...finding, ids: draft.caseIds, columns: [column.id] };
    return atOnce(replaceInCells(draft, search, text));
  },
  moveColumn: (t) => moveColumn(t.draft, t.column.id, t.draft.columns[0]!.id, t.side),
  pinColumn: (t) => pinColumn(t.column, !t.column.pinned),
  resizeColumn: (t) => resizeColumn(t.draft, (t.criterion ?? t.column).id, 100 + t.place),
  addColumns: (t) => addColumns(t.draft, [t.text]),
  renameColumn: (t) => renameColumn(t.draft, t.column, t.text),
  deleteColumn: (t) => deleteColumn(t.draft, t.column),
  setColumnsHidden: (t) => setColumnsHidden([t.column], !t.column.hidden),
  saveCriterion: (t) =>
    saveCriterion(
      t.draft,
      { name: `is ${t.text}`, type: 'equals', expected: { column: t.column.name } },
      t.criterion?.id,
    ),
  deleteCriterion: (t) => t.criterion && deleteCriterion(t.criterion),
  copyColumnToOutputs: (t) => copyColumnToOutputs(t.draft, { kind: 'column', column: t.column.id }),
  pasteBlock: (t) =>
    pasteBlock(
      t.draft,
      { ids: t.ids, columns: [t.column.id] },
      [[t.text, 'x'], ['y']],
      t.place > 8,
    ),
  toggleRating: (t) => toggleRating(t.draft, t.ids, t.rater, t.text ? 'good' : 'bad'),
  writeFeedback: (t) => writeFeedback(t.draft, t.ids[0] ?? '', t.rater, t.text),
  writeAccepted: (t) => atOnce(writeAccepted(t.draft, t.writes)),
  acceptIntoNewColumn: (t) =>
    atOnce(
      acceptIntoNewColumn(
        t.draft,
        t.ids.map((id) => t.draft.case(id)!),
      ),
    ),
  changeSetting: (t) => changeSetting(t.draft, 'description', t.text || undefined),
};

const ofVariants: typeof commands = {
  copyVariant: (t) => copyVariant(t.draft, `v${t.place}`),
  keepOutputs: (t) => keepOutputs(t.draft, `v${t.place}`),
  renameVariant: (t) => renameVariant(t.draft, t.text),
  deleteVariant: (t) => deleteVariant(t.draft),
  makeMain: (t) => makeMain(t.draft),
  answerCases: (t) => answerCases(t.draft, t.ids, tone, t.rater, t.text ? t.place % 5 : undefined),
};

export interface Step {
  name: string;
  row: number;
  place: number;
  text: string;
  variant?: number;
  rater?: string;
}

export const step: fc.Arbitrary<Step> = fc.record({
  name: fc.constantFrom(...Object.keys(commands), 'undo', 'undo', 'undo', 'redo'),
  row: fc.nat(11),
  place: fc.nat(11),
  text: fc.constantFrom('', 'a', 'b', '__proto__', 'две\nстроки', '\ud83d'),
});

/** The same, on any of the variants that the steps themselves add and delete. */
export const variantStep: fc.Arbitrary<Step> = fc
  .tuple(step, fc.option(fc.constantFrom(...Object.keys(ofVariants)), { freq: 2 }), fc.nat(7))
  .map(([plain, name, variant]) => ({ ...plain, name: name ?? plain.name, variant }));

export const listOf = <Item>(item: fc.Arbitrary<Item>) =>
  fc.array(item, { maxLength: 50, size: 'max' });

function editFor(draft: Draft, history: UndoHistory, step: Step): Edit | undefined {
  if (step.name === 'undo' || step.name === 'redo') return history[step.name](draft);
  // Two tabs can each delete one of the last two columns.
  if (draft.columns.length === 0) return history.perform(draft, addColumns(draft, ['']));
  try {
    const { variants } = draft;
    const { variant } = variants[(step.variant ?? 0) % variants.length] ?? draft;
    const command = { ...commands, ...ofVariants }[step.name]!;
    const edit = draft.editIn(
      variant,
      (own) => command(targets(own, step)) ?? { label: '', assignments: [] },
    );
    return history.perform(draft, edit, step.text === 'b' ? 'typing' : undefined);
  } catch (error) {
    if (error instanceof Problem) return undefined;
    throw error;
  }
}

/** Performs a step, and returns a copy of what the journal would be given. */
export function take(draft: Draft, history: UndoHistory, step: Step): Change | undefined {
  const edit = editFor(draft, history, step);
  return edit && structuredClone({ ...edit, id: newId(), author: 'rater0', time: 0 });
}
