import { describe, expect, test } from 'vitest';
import { answerCases, assignAnswer } from '#core/commands/answers';
import { addCases, deleteCases } from '#core/commands/cases';
import { writeCells } from '#core/commands/cells';
import { addColumns } from '#core/commands/columns';
import { changeSetting } from '#core/commands/settings';
import {
  deleteColumn,
  deleteQuestion,
  saveQuestion,
  toggleRating,
} from '#core/commands/testing/at-once';
import { reconcile } from '#core/merge/reconcile';
import { sharedContent } from '#core/merge/shared';
import { inverseOf } from '#core/model/change';
import { Draft } from '#core/model/draft';
import { questionsOf, ratingQuestion } from '#core/model/labels/questions';
import { settlement } from '#core/model/labels/ratings';
import { spliced } from './cases/testing/linked-file';
import { openFolder } from './folder';
import { newFolderFiles } from './new-folder';

const suite = `version: 1
cases: cases.jsonl
output: { column: answer }
variants:
  old: { column: earlier }
criteria:
  - { name: Right, type: equals, expected: { column: gold } }
questions:
  - { name: Tone, type: scale, min: 1, max: 5 }
  - { name: Better, type: preference, between: [output, old] }
`;
const rows = [
  { q: 'Capital of Peru?', gold: 'Lima', answer: 'Lima', earlier: 'Cusco' },
  { q: '日本の首都は?', gold: '東京', answer: '東京', earlier: '京都' },
];
const lines = (list) => list.map((each) => `${JSON.stringify(each)}\n`).join('');
const withIds = lines(rows.map((row, at) => ({ id: `q${at + 1}`, ...row })));
const [first, second] = [1, 2].map((number) => ({ id: `r${number}`, name: `Rater ${number}` }));
const firstFile = 'answers/rater-1-r1.jsonl';
const empty = () => new Draft({ settings: { name: '' }, columns: [], criteria: [], cases: [] });

/** A sheet that was opened on these files, and sends each edit to them. */
async function linked(given: Record<string, string> = {}) {
  const texts = { 'suite.yaml': suite, 'cases.jsonl': withIds, ...given };
  const files = new Map(Object.entries(texts).map(([path, text]) => [path, Buffer.from(text)]));
  const open = (base = empty(), sheet = empty()) => openFolder('/a/suite.yaml', files, base, sheet);
  let folder = await open();
  const sheet = new Draft(folder.disk.content);
  const base = new Draft(sharedContent(sheet.content));
  const store = (writes) => {
    for (const { path, change } of writes) {
      const bytes = change.text ?? spliced(files.get(path) ?? new Uint8Array(), change);
      files.set(path, Buffer.from(bytes));
    }
    return writes.map(({ path }) => path);
  };
  return {
    sheet,
    ids: sheet.caseIds,
    text: (path) => String(files.get(path)),
    set: (path, text) => files.set(path, Buffer.from(text)),
    question: (name) => questionsOf(sheet.settings).find((each) => each.name === name)!,
    fresh: async () => (await open()).disk,
    addIds: () => store(folder.addIds()),
    async reread() {
      folder = await open(base, sheet);
      const { toSheet } = reconcile(base, folder.disk, sheet);
      sheet.apply(toSheet);
      base.apply(reconcile(base, folder.disk, sheet).toBase);
    },
    send({ assignments }) {
      sheet.apply(assignments);
      const { files: writes, held } = folder.write(reconcile(base, folder.disk, sheet).toDisk);
      base.apply(reconcile(base, folder.disk, sheet).toBase);
      return { paths: store(writes), held };
    },
  };
}

const cellEdit = (sheet, id, name, text) =>
  writeCells(sheet, [{ id, column: sheet.columnNamed(name).id, text }]);

describe('answers', () => {
  test('each rater has a file, which another browser reads whole', async () => {
    const { sheet, ids, send, fresh, question } = await linked();
    const old = sheet.variants[1].variant;
    expect(send(toggleRating(sheet, ids, first, 'good')).paths).toEqual([firstFile]);
    const tone = sheet.editIn(old, (own) => answerCases(own, ids, question('Tone'), second, 2));
    expect(send(tone).paths).toEqual(['answers/rater-2-r2.jsonl']);
    send(answerCases(sheet, [ids[1]], question('Better'), second, old));

    const other = await fresh();
    const [theirTone, theirBetter] = questionsOf(other.settings);
    const theirOld = other.variants[1];
    expect(other.cases.map(({ ratings }) => ratings)).toEqual(sheet.cases.map((it) => it.ratings));
    expect(other.cases[0].outputAnswers).toBeUndefined();
    expect(theirOld.cases[0].outputAnswers![theirTone.id].r2.value).toBe(2);
    expect(other.cases[1].caseAnswers![theirBetter.id].r2.value).toBe(theirOld.variant);
  });

  test('a changed rating is one changed line, whatever the line ends', async () => {
    const kept = '{ "case": "q2", "answer": "bad", "rater": "r1", "judged": 1, "note": "x" }';
    const old = '{"case":"q1","answer":"bad","rater":"r1","judged":1}';
    const { sheet, ids, send, text } = await linked({
      'answers/mine.jsonl': `\uFEFF${old}\r\n\r\n${kept}`,
    });
    expect(send(toggleRating(sheet, [ids[0]], first, 'good')).paths).toEqual([
      'answers/mine.jsonl',
    ]);
    const [changed, ...rest] = text('answers/mine.jsonl').split('\r\n');
    expect(changed).toMatch(/^\uFEFF\{"case":"q1","answer":"good"/);
    expect(rest).toEqual(['', kept]);
    expect(send(cellEdit(sheet, ids[1], 'q', 'Japan?')).paths).toEqual(['cases.jsonl']);
  });

  test('undoing a rating removes its line, and undoing a deletion doubles none', async () => {
    const { sheet, ids, send, text } = await linked();
    send(toggleRating(sheet, [ids[1]], first, 'bad'));
    const rated = text(firstFile);
    const rating = toggleRating(sheet, [ids[0]], first, 'good');
    send(rating);
    expect(text(firstFile).endsWith(`\n${rated}`)).toBe(true);
    send({ assignments: inverseOf(rating.assignments) });
    const deletion = deleteCases(sheet, [ids[1]]);
    expect(send(deletion).paths).toEqual(['cases.jsonl']);
    send({ assignments: inverseOf(deletion.assignments) });
    expect(text(firstFile)).toBe(rated);
  });

  test('a settlement is in its maker’s file, and the later one counts', async () => {
    const { sheet, ids, send, fresh, text } = await linked();
    const settle = (rater, value) => ({
      assignments: assignAnswer(sheet.case(ids[0])!, ratingQuestion, rater, { value }, settlement),
    });
    send(settle(second, 'good'));
    expect(send(settle(first, 'bad')).paths).toEqual([firstFile]);
    expect(text('answers/rater-2-r2.jsonl')).toContain('"settles":true');
    expect((await fresh()).cases[0].ratings).toEqual(sheet.cases[0].ratings);
  });

  test('they follow a renamed question, and go with a deleted one', async () => {
    const { sheet, ids, send, text, question } = await linked();
    const tone = question('Tone');
    send(answerCases(sheet, ids, tone, first, 4));
    send(saveQuestion(sheet, { ...tone, name: 'Voz' }, tone.id));
    expect(text(firstFile).match(/"question":"Voz"/g)).toHaveLength(2);
    send(deleteQuestion(sheet, question('Voz')));
    expect(text(firstFile)).toBe('');
  });

  test('they stay with a case that has no id, whichever side edits it', async () => {
    const link = await linked({ 'cases.jsonl': lines(rows) });
    const { sheet, ids, send, fresh } = link;
    const values = ({ cases }) => cases.map(({ ratings }) => ratings?.r1.value);
    send(toggleRating(sheet, [ids[0]], first, 'good'));
    send(toggleRating(sheet, [ids[1]], first, 'bad'));
    send(cellEdit(sheet, ids[0], 'q', 'Peru’s capital?'));
    expect(values(await fresh())).toEqual(['good', 'bad']);

    link.set('cases.jsonl', link.text('cases.jsonl').replace('首都は?', '首都はどこ?'));
    await link.reread();
    await link.reread();
    expect(values(sheet)).toEqual(['good', 'bad']);
    link.addIds();
    expect(values(await fresh())).toEqual(['good', 'bad']);
  });

  test.each([
    ['<<<<<<< HEAD', 'conflict marker'],
    ['{"case":"q1","rat', 'not valid JSON'],
    ['{"case":"q1","judged":1}', 'rater is missing'],
  ])('the line %s is refused by its number', async (line, cause) => {
    await expect(linked({ [firstFile]: `\n${line}\n` })).rejects.toThrow(
      new RegExp(`^${firstFile}: Line 2: .*${cause}`),
    );
  });
});

describe('what cannot be written yet', () => {
  test('a column that a criterion reads stays, and other edits go', async () => {
    const { sheet, ids, send, text } = await linked();
    expect(send(deleteColumn(sheet, sheet.columnNamed('gold')!)).held).toContain('gold');
    send(changeSetting(sheet, 'guidelines', 'Be brief.'));
    send(addColumns(sheet, ['note']));
    send(cellEdit(sheet, ids[0], 'note', 'easy'));
    expect(text('suite.yaml')).toContain('guidelines: Be brief.');
    expect(JSON.parse(text('cases.jsonl').split('\n')[0])).toMatchObject({
      gold: 'Lima',
      note: 'easy',
    });
  });

  test('a repeated id holds the cases back, but not a rating', async () => {
    const { sheet, ids, send, text } = await linked();
    send(cellEdit(sheet, ids[1], 'id', 'q1'));
    const { paths, held } = send(toggleRating(sheet, [ids[1]], first, 'good'));
    expect([paths, text('cases.jsonl')]).toEqual([[firstFile], withIds]);
    expect(held).toContain('q1');
    expect(send(cellEdit(sheet, ids[1], 'id', 'q3')).held).toBeUndefined();
    expect(text(firstFile)).toContain('"case":"q3"');
  });
});

test('a dataset with only cases is saved as a folder that opens', async () => {
  const sheet = empty();
  expect(() => newFolderFiles(sheet.content)).toThrow('needs a case');
  sheet.apply(addColumns(sheet, ['Petición', 'question.Tone']).assignments);
  sheet.apply(addCases(sheet, [{ cells: { [sheet.columns[0].id]: ' ¿Qué? ' } }]).assignments);
  const files = newFolderFiles(sheet.content).map(({ path, change }) => [path, change.text]);
  const { cases, columns } = (await linked(Object.fromEntries(files))).sheet;
  expect(columns.map(({ name, header }) => header ?? name)).toEqual(['Petición', 'question_tone']);
  expect(cases.map(({ id, cells }) => [id, Object.values(cells)])).toEqual([
    [sheet.caseIds[0], [' ¿Qué? ']],
  ]);
});
