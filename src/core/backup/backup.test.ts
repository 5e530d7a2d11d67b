import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { answersIn, labelledDraft } from '#core/commands/testing/labelled';
import {
  listOf,
  seeded,
  startingDraft,
  take,
  variantStep,
} from '#core/commands/testing/random-commands';
import { VerdictBook } from '#core/grading/verdicts/verdict-book';
import { signed } from '#core/model/labels/answer-sets';
import { Draft } from '#core/model/draft';
import { UndoHistory } from '#core/model/edits/undo';
import { withRatingMoved } from './own-ratings';
import { readBackup } from './read';
import { noEvals, recordsOf } from './records';
import { BackupWriter } from './write';

// Made by Backup when the format was new. Never regenerate it: users hold files like it.
const fixture = readFileSync(new URL('fixtures/version-1.goldsheet', import.meta.url), 'utf8');
const lines = fixture.trimEnd().split('\n');

async function read(...parts) {
  const datasets = [];
  for await (const { backedUp } of readBackup(new Blob(parts))) datasets.push(backedUp);
  return datasets;
}

function write(datasets) {
  const writer = new BackupWriter({ createdAt: 1, rater: { id: 'me' } });
  for (const each of datasets) for (const record of recordsOf(each)) writer.write(record);
  return writer.finish();
}

const backedUpFrom = ({ settings, ...parts }) => ({
  dataset: { id: 'd', editedAt: 1, settings, results: [] },
  ...parts,
  ...noEvals,
  verdicts: [],
});

test('a version 1 backup opens whole, also as an editor would save it', async () => {
  const datasets = await read(fixture);
  expect(datasets.flatMap((each) => [...recordsOf(each)])).toEqual(
    lines.slice(1, -1).map((line) => JSON.parse(line)),
  );
  expect(await read('\ufeff', lines.join('\r\n'), '\r\n\r\n')).toEqual(datasets);
  expect(await read(lines.join('\n'))).toEqual(datasets);
});

test('a version 2 backup opens whole', async () => {
  const text = readFileSync(new URL('fixtures/version-2.goldsheet', import.meta.url), 'utf8');
  const datasets = await read(text);
  const body = (file: string) => file.split('\n').slice(1);
  expect(body(await write(datasets).text())).toEqual(body(text));
  const [{ dataset, ...parts }] = datasets;
  const draft = new Draft({ ...parts, settings: dataset.settings });
  const book = new VerdictBook(draft);
  for (const batch of parts.verdicts) book.recall(batch);
  expect(
    draft.variants.map(({ variant }) => book.of(variant).get(draft.criteria[0].id, 'c1')?.status),
  ).toEqual(['pass', 'fail', 'fail']);
  expect(answersIn(draft)).toMatchObject({
    '0/new/Tone/#settled': { value: '1', judged: true },
    '1/old/Faults/eva': { value: 'long, 误', judged: true },
    '2/Better/eva': { value: 'old', judged: true },
  });
  await expect(read(text.replace('"max":4', '"max":4e9'))).rejects.toThrow(/Line 2 .*scale has/);
});

test('a version 3 backup opens whole', async () => {
  const text = readFileSync(new URL('fixtures/version-3.goldsheet', import.meta.url), 'utf8');
  const datasets = await read(text);
  const body = (file: string) => file.split('\n').slice(1);
  expect(body(await write(datasets).text())).toEqual(body(text));
  expect(datasets[0].cases).toMatchObject([
    { output: { text: 'facturación', origin: { source: 'command' } } },
    { outputDue: 'command' },
  ]);
});

test('a backup has the oldest version that can hold it', async () => {
  const versionOf = async (content) =>
    JSON.parse((await write([backedUpFrom(content)]).text()).split('\n')[0]).goldsheetBackup;
  const { content } = startingDraft();
  const { variants, questions } = labelledDraft().settings;
  expect(await versionOf(content)).toBe(1);
  for (const newer of [
    { settings: { name: 'n', variants } },
    { settings: { name: 'n', questions } },
    { cases: [{ ...content.cases[0], assignedTo: ['Ana'] }] },
    { criteria: [{ ...content.criteria[0], config: { type: 'judge', examples: [] } }] },
  ])
    expect(await versionOf({ ...content, ...newer })).toBe(2);
  const output = { text: '', origin: { source: 'command', setup: 1, inputs: 1 } };
  for (const own of [{ output }, { outputDue: 'command' }, { labelledOutputs: [{ output }] }])
    for (const made of [own, { others: { v: own } }]) {
      const cases = [made, { assignedTo: ['Ana'] }].map((it) => ({ ...content.cases[0], ...it }));
      expect(await versionOf({ ...content, cases })).toBe(3);
    }
});

test('every answer changes hands, and is signed, as a rating is', () => {
  const said = (rater, more = {}) => {
    const answers = { q: { [rater]: { value: 0, ...more } } };
    const own = { ratings: answers.q, outputAnswers: answers };
    return { ...own, caseAnswers: answers, others: { v: { ...own, labelledOutputs: [own] } } };
  };
  expect(withRatingMoved(said('old'), 'old', 'new')).toEqual(said('new'));
  expect(signed(said('old'), { id: 'old', name: 'Ana' })).toEqual(
    said('old', { raterName: 'Ana' }),
  );
  const both = { caseAnswers: { q: { old: { value: 1 }, new: { value: 0 } } } };
  expect(withRatingMoved(both, 'old', 'new')).toBe(both);
});

test('a prompt that replays a conversation, and outputs that are last replies, come back', async () => {
  const { content } = startingDraft();
  const [{ id: column, name }] = content.columns;
  const prompt = { model: 'm', messages: [{ from: name }, { role: 'user', content: '¿Y?' }] };
  const outputSource = { kind: 'column', column, reply: 'last' };
  const backedUp = backedUpFrom({ ...content, settings: { name: 'Chats', prompt, outputSource } });
  expect(await read(write([backedUp]))).toEqual([backedUp]);
});

test('whatever commands make comes back the same', async () => {
  const property = fc.asyncProperty(listOf(variantStep), async (steps) => {
    const [draft, history] = [startingDraft(), new UndoHistory()];
    for (const each of steps) take(draft, history, each);
    const backedUp = backedUpFrom(draft.content);
    expect(await read(write([backedUp, backedUp]))).toEqual([backedUp, backedUp]);
  });
  await fc.assert(property, { ...seeded, numRuns: 50 });
}, 60_000);

test('long lines and fields that are unknown here survive', async () => {
  const { content } = startingDraft();
  const cases = content.cases.map((each) => ({ ...each, later: ['語'.repeat(1_100_000)] }));
  const backedUp = backedUpFrom({ ...content, cases, settings: { name: 'n', prompt: 'p' } });
  expect(await read(write([backedUp]))).toEqual([backedUp]);
}, 60_000);

const replacing = (number: number, ...others: string[]) =>
  lines.toSpliced(number - 1, 1, ...others).join('\n');

test.each([
  ['a,b\n1,2', /not a Goldsheet backup/],
  ['', /not a Goldsheet backup/],
  [replacing(1, '{"goldsheetBackup":4}'), /newer Goldsheet.*format 4/],
  [lines.slice(0, 5).join('\n'), /cut off after line 5/],
  [lines.slice(0, 5).join('\n').slice(0, -9), /Line 5 .*cut off/],
  [replacing(4), /says there are \d+ lines/],
  [replacing(2), /Line 2 .*belongs to no dataset/],
  [replacing(4, lines[2]), /Line 4 .*same id/],
  [replacing(4, '["__proto__",{}]'), /Line 4 .*no kind of record/],
  [replacing(4, '["cases",{"id":"c","order":"a0","cells":{"x":1}}]'), /Line 4 .*cells\.x/],
  [fixture + fixture, /after the backup’s end/],
])('bad file %# is refused with its cause', async (text, message) => {
  await expect(read(text)).rejects.toThrow(message);
});

test('damaged bytes are refused, not replaced', async () => {
  const start = `${lines[0]}\n${lines[1]}\n["columns",{"id":"c","order":"a0","name":"`;
  await expect(read(start, new Uint8Array([0xff]), '"}]')).rejects.toThrow(/Line 3 .*UTF-8/);
});

test('a rating that changes hands never replaces another', () => {
  const [good, bad] = [{ value: 'good' }, { value: 'bad' }];
  const moved = (ratings) => withRatingMoved({ ratings }, 'old', 'new').ratings;
  expect(moved({ old: good, other: bad })).toEqual({ new: good, other: bad });
  expect(moved({ old: good, new: bad })).toEqual({ old: good, new: bad });
});

test('a settlement changes hands with whoever made it', () => {
  const moved = (ratings) => withRatingMoved({ ratings }, 'old', 'new').ratings;
  const by = (settledBy) => ({ '#settled': { value: 'bad', settledBy } });
  const good = { value: 'good' };
  expect(moved(by('old'))).toEqual(by('new'));
  expect(moved({ ...by('old'), old: good })).toEqual({ ...by('new'), new: good });
  expect(moved(by('other'))).toEqual(by('other'));
});
