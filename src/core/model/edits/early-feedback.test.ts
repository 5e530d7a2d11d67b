import { expect, test } from 'vitest';
import { writeCells } from '#core/commands/cells';
import { assignOutput, copyColumnToOutputs } from '#core/commands/outputs';
import { writeFeedback } from '#core/commands/ratings';
import { toggleRating } from '#core/commands/testing/at-once';
import { draftOf } from '#core/coverage/testing/draft';
import { ratingCells, ratingsFrom } from '#core/formats/rating-columns';
import { fingerprint } from '../fingerprint';
import { UndoHistory } from './undo';
import { presentRating } from '../labels/ratings';

const ana = { id: 'ana' };
const exported = (draft) => ratingCells(draft.case('c0'), ana.id).output_feedback;
const giving = (draft, text) => ({
  label: '',
  assignments: assignOutput(draft.case('c0'), { text }),
});

function withFeedback() {
  const [draft, history] = [draftOf(['q', 'answer'], [{ q: 'Perú' }]), new UndoHistory()];
  history.perform(draft, writeFeedback(draft, 'c0', ana, 'ojo'));
  return { draft, history };
}

test('feedback that came before any output stays with the first, and with no other', () => {
  const { draft, history } = withFeedback();
  history.perform(draft, giving(draft, 'Lima'));
  expect(exported(draft)).toBe('ojo');
  history.begin('run', () => {})(draft, giving(draft, 'Cusco'));
  expect(exported(draft)).toBeUndefined();
  history.undo(draft);
  history.perform(draft, toggleRating(draft, ['c0'], ana, 'good'));
  expect(presentRating(draft.case('c0'), ana.id)).toMatchObject({ value: 'good', feedback: 'ojo' });
});

test('a first output that is typed is whole when the typing ends', () => {
  const { draft, history } = withFeedback();
  history.perform(draft, copyColumnToOutputs(draft, { kind: 'column', column: 'answer' }));
  const type = (text, key) =>
    history.perform(draft, writeCells(draft, [{ id: 'c0', column: 'answer', text }]), key);
  for (const text of ['Li', 'Lima']) type(text, 'first');
  expect(exported(draft)).toBe('ojo');
  type('Cusco', 'second');
  expect(exported(draft)).toBeUndefined();
});

test('stored undated beside its output, it is exported and read back as it is', () => {
  const early = { feedback: 'ojo', judged: fingerprint('') };
  const good = { value: 'good', judged: fingerprint('Lima') };
  for (const ratings of [{ ana: early }, { ana: early, ben: good }]) {
    const cells = ratingCells({ output: { text: 'Lima' }, ratings }, ana.id);
    expect(cells.output_feedback).toBe('ojo');
    expect(ratingsFrom(cells, { text: 'Lima', isDeclared: true }, 'x')).toEqual(ratings);
  }
});
