import { expect, test } from 'vitest';
import { writeCells } from '#core/commands/cells';
import { renameColumn } from '#core/commands/columns';
import { assignOutput } from '#core/commands/outputs';
import { editPrompt, setRetrieval } from '#core/commands/prompt';
import { changeSetting } from '#core/commands/settings';
import { draftOf } from '#core/coverage/testing/draft';
import { UndoHistory } from '#core/model/edits/undo';
import { originFor, whyOutdated } from './origin';
import { describeOrigins } from './tally';

const prompt = { model: 'm', messages: [{ role: 'user', content: '¿{{ q }}?' }] };
const write = (column) => (draft) => writeCells(draft, [{ id: 'c0', column, text: 'new' }]);

function made(source = 'prompt') {
  const rows = [{ q: 'sol' }, { q: 'mar', output: 'copied' }];
  const draft = draftOf(['q', 'expected', 'topic', 'context'], rows);
  const retrieval = { request: { url: 'http://localhost/{{ topic }}' }, dynamic: true };
  for (const edit of [
    changeSetting(draft, 'prompt', prompt),
    changeSetting(draft, 'request', { url: 'http://localhost/{{ q }}' }),
    setRetrieval(draft.column('context'), retrieval),
  ])
    draft.apply(edit.assignments);
  const origin = originFor(source, draft, draft.case('c0').cells);
  draft.apply(assignOutput(draft.case('c0'), { text: 'luz', origin }));
  return draft;
}

const fetched = (draft) =>
  writeCells(draft, [{ id: 'c0', column: 'context', text: 'new' }], { isFetched: true });
const otherUrl = (draft) => changeSetting(draft, 'request', { url: 'http://localhost/2/{{ q }}' });
const otherCommand = (draft) =>
  changeSetting(draft, 'outputSource', { kind: 'command', command: ['app'] });

test.each([
  ['prompt', 'a cell that it reads', write('q'), 'case was edited'],
  ['prompt', 'a cell that a dynamic column reads', write('topic'), 'case was edited'],
  ['prompt', 'what was fetched', fetched, 'case was edited'],
  ['prompt', 'its text', (d) => editPrompt(d, () => ({ system: 'Sé breve' })), 'prompt was'],
  ['prompt', 'its model', (d) => editPrompt(d, () => ({ model: 'other' })), 'prompt was'],
  ['request', 'its address', otherUrl, 'request was'],
  ['command', 'any cell', write('expected'), 'case was edited'],
  ['command', 'its words', otherCommand, 'command or a column was'],
  ['command', 'a column’s name', (d) => renameColumn(d, d.column('q'), 'qq'), 'a column was'],
])('an output of the %s is out of date after a change to %s', (source, _, command, why) => {
  const [draft, history] = [made(source), new UndoHistory()];
  history.perform(draft, command(draft));
  expect(whyOutdated(draft.case('c0'), draft)).toContain(why);
  history.undo(draft);
  expect(whyOutdated(draft.case('c0'), draft)).toBeUndefined();
});

test.each([
  ['a cell that nothing reads', write('expected')],
  ['a column’s name', (draft) => renameColumn(draft, draft.column('q'), 'pregunta')],
  ['the request', otherUrl],
])('an output of the prompt stays current after a change to %s', (_, command) => {
  const draft = made();
  expect(draft.apply(command(draft).assignments)).not.toEqual([]);
  expect(whyOutdated(draft.case('c0'), draft)).toBeUndefined();
});

test('outputs are counted by what made them, and one with no origin keeps its mark', () => {
  const draft = made();
  draft.apply(changeSetting(draft, 'outputSource', { kind: 'prompt' }).assignments);
  expect(describeOrigins(draft)).toBe('2 of 2 · 1 from the prompt · 1 recorded');
  draft.apply(assignOutput(draft.case('c1'), { text: 'sal', modelName: 'm', latencyMs: 1 }));
  expect(describeOrigins(draft)).toBe('2 of 2 · from the prompt');
  expect(whyOutdated(draft.case('c1'), draft)).toBeUndefined();
  draft.apply(writeCells(draft, [{ id: 'c1', column: 'q', text: 'ola' }]).assignments);
  expect(whyOutdated(draft.case('c1'), draft)).toContain('case was edited');
});
