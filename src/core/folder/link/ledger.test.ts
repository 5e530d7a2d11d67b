import { expect, test } from 'vitest';
import { deleteQuestion, deleteVariant } from '#core/commands/testing/at-once';
import type { Draft } from '#core/model/draft';
import { questionsOf } from '#core/model/labels/questions';
import { World } from './testing/world';

const files = {
  'suite.yaml': `version: 1
cases: cases.jsonl
output: { column: answer }
variants:
  old: { column: earlier }
questions:
  - { name: Tone, type: scale, min: 1, max: 5 }
`,
  'cases.jsonl': '{"id":"pe","answer":"Lima","earlier":"Cusco"}\n',
};

test.each([
  ['question', (draft: Draft) => deleteQuestion(draft, questionsOf(draft.settings)[0])],
  ['variant', (draft: Draft) => draft.editIn(draft.variants[1].variant, deleteVariant)],
])('deleting a %s just as an answer to it arrives is a conflict', async (_, remove) => {
  const world = await World.of(files);
  const line = { case: 'pe', variant: 'old', question: 'Tone', answer: 4, rater: 'r2', judged: 1 };
  world.folder.files['answers/r2.jsonl'] = JSON.stringify(line);
  await world.poll();
  world.edit(remove);
  await world.sync();
  expect([world.status.conflictCount, world.folder.writes]).toEqual([1, 0]);
});

test('a link that cannot send still moves its position, so that the journal can be folded', async () => {
  const world = await World.of(files);
  world.folder.isServed = false;
  world.type('pe', 'answer', 'Ica');
  await world.sync();
  expect(world.storage.notes.position).toBe(world.storage.journal.length);
});

test('an id that is typed over the one that the file has just given is no conflict', async () => {
  const world = await World.of(files);
  world.add({ answer: 'Oslo' });
  await world.poll();
  world.type('', 'id', 'no');
  await world.sync();
  expect(world.folder.files['cases.jsonl']).toContain('"id":"no"');
});

test('it reports when it is no longer behind, which ends the link of a closed sheet', async () => {
  const world = await World.of(files);
  world.add({ answer: 'Oslo' });
  await world.link.send();
  await world.link.send();
  expect(world.wasReportedBehind).toBe(false);
});
