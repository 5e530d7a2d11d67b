import { expect, test } from 'vitest';
import { deleteCases } from '#core/commands/cases';
import type { Draft } from '#core/model/draft';
import { World } from '../link/testing/world';

const jsonl = (...rows: object[]) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');
const suite = 'version: 1\ncases: cases.jsonl\noutput: { column: answer }\n';
const raterFile = 'answers/r2.jsonl';
const ratingsIn = ({ cases }: Draft) => cases.map(({ ratings }) => ratings?.r2?.value);

/** With a colleague's rating of each row, all alike in time and text. */
async function rated(rows: object[], answers: string[]) {
  const world = await World.of({ 'suite.yaml': suite, 'cases.jsonl': jsonl(...rows) });
  const { caseIds } = await world.onDisk();
  const time = '2026-01-05T09:30:00.000Z';
  world.folder.files[raterFile] = jsonl(
    ...answers.map((answer, at) => {
      return { case: rows[at]['id'] ?? caseIds[at], answer, rater: 'r2', time, judged: 1 };
    }),
  );
  await world.sync();
  return world;
}

async function expectRatings(world: World, expected: unknown[]) {
  await world.sync();
  expect(ratingsIn(world.sheet)).toEqual(expected);
  expect(ratingsIn(await world.onDisk())).toEqual(expected);
  world.restart();
  await world.sync();
  expect(ratingsIn(world.sheet)).toEqual(expected);
}

const deleteFirst = (draft: Draft) => deleteCases(draft, [draft.caseIds[0]]);
const named = [
  { id: 'pe', answer: 'Sí' },
  { id: 'jp', answer: 'Sí' },
];

test('undoing a deletion keeps what a colleague has said of the case since', async () => {
  const world = await rated(named, ['good']);
  world.type('pe', 'answer', 'No');
  world.edit(deleteFirst);
  await world.sync();
  world.folder.replace(raterFile, 'good', 'bad');
  world.folder.replace(raterFile, '09:30', '10:30');
  await world.sync();
  world.undo();
  await expectRatings(world, ['bad', undefined]);
  world.undo();
  await expectRatings(world, ['bad', undefined]);
});

test('a deleted case’s line does not stand in for another that was taken back', async () => {
  const world = await rated(named, ['good', 'bad']);
  world.edit(deleteFirst);
  await world.sync();
  world.folder.replace(raterFile, /.*"jp".*\n/, '');
  await expectRatings(world, [undefined]);
});

const twins = [
  { answer: 'Lima', q: '¿Perú?' },
  { answer: 'Cusco', q: '¿Perú?' },
];

test('of two rows that go by the same cells, one keeps its rating when the other is deleted', async () => {
  const world = await rated(twins, ['good', 'bad']);
  world.edit(deleteFirst);
  await expectRatings(world, ['bad']);
  world.undo();
  await expectRatings(world, ['good', 'bad']);
});

test('and when the other is edited', async () => {
  const world = await rated(twins, ['good', 'bad']);
  world.type('Lima', 'q', '¿Chile?');
  await expectRatings(world, ['good', 'bad']);
});

test('ratings follow when an edit makes the id column unique', async () => {
  const world = await rated([{ answer: 'Lima' }, { answer: 'Oslo' }], ['good', 'bad']);
  world.folder.replace('cases.jsonl', '"Lima"', '"Lima","id":""');
  await world.sync();
  world.type('Lima', 'id', 'pe');
  await world.sync();
  world.type('Oslo', 'id', 'no');
  await expectRatings(world, ['good', 'bad']);
});

test('ratings outlast an id that an editor repeats for a while', async () => {
  const world = await rated(named, ['good', 'bad']);
  world.folder.files['cases.jsonl'] += jsonl({ id: 'jp', answer: 'No' });
  await world.sync();
  expect(ratingsIn(world.sheet)).toEqual(['good', 'bad', undefined]);
  world.folder.replace('cases.jsonl', '"jp","answer":"No"', '"no","answer":"No"');
  await expectRatings(world, ['good', 'bad', undefined]);
  expect(world.folder.writes).toBe(0);
});

test('an answer that its question stops taking is kept on both sides', async () => {
  const line = jsonl({ case: 'pe', question: 'Tone', answer: 5, rater: 'r2', judged: 1 });
  const world = await World.of({
    'suite.yaml': `${suite}questions: [{ name: Tone, type: scale, min: 1, max: 5 }]\n`,
    'cases.jsonl': jsonl(...named),
    [raterFile]: line,
  });
  const { outputAnswers } = world.caseOf('pe');
  expect(outputAnswers).toBeDefined();
  world.folder.replace('suite.yaml', 'max: 5', 'max: 3');
  world.type('pe', 'answer', 'No');
  await world.sync();
  expect(world.caseOf('pe').outputAnswers).toEqual(outputAnswers);
  expect(world.folder.files[raterFile]).toBe(line);
});
