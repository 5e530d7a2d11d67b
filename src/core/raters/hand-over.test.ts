import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import Papa from 'papaparse';
import { describe, expect, test } from 'vitest';
import { readBackup } from '#core/backup/read';
import { copyColumnToOutputs } from '#core/commands/outputs';
import { writeFeedback } from '#core/commands/ratings';
import { toggleRating } from '#core/commands/testing/at-once';
import { analysisOf, confirmAnalysis, rankModes } from '#core/failures/modes';
import { read, write } from '#core/formats/testing/files';
import { Draft } from '#core/model/draft';
import { signed } from '#core/model/labels/answer-sets';
import { ratingsOf } from '#core/model/labels/ratings';
import { atOnce } from '#core/model/lists/steps';
import { ratingState } from '#core/view/filters';
import { settle } from './agreement';
import { mergeFile } from './merge';
import { planMerge } from './merge-plan';
import { readIncoming } from './read-incoming';

// Release 1 wrote the fixtures in three browser profiles. Ana rated cases 1 and 2 good. One
// colleague restored her backup as Ana, Eva imported her CSV, and each rated 2 bad and 3 good.
const fixture = (name) =>
  readFileSync(new URL(`fixtures/version-1-${name}`, import.meta.url), 'utf8');
const ana = { id: 'rater-m7y6ahppsk8s', name: 'Ana' };
const ben = { id: 'rater-ben', name: 'Ben' };
const formats = ['csv', 'jsonl', 'golden'];

async function anasSheet() {
  const { backedUp } = (await readBackup(new Blob([fixture('ana.goldsheet')])).next()).value;
  return new Draft({ ...backedUp, settings: backedUp.dataset.settings });
}

const edit = (draft, command, ...rest) => draft.apply(command(draft, ...rest).assignments);
const rate = (draft, at, who, value) => edit(draft, toggleRating, [draft.caseIds[at]], who, value);
const note = (draft, at, who, text) => edit(draft, writeFeedback, draft.caseIds[at], who, text);
const set = (draft, at, field, after) =>
  draft.apply([{ to: 'caseField', id: draft.caseIds[at], field, after }]);
const exported = (draft, who, format = 'csv') =>
  write(format, {
    ...draft.content,
    cases: draft.cases.map((each) => signed(each, who)),
    viewer: who.id,
  });
const rowsOf = (draft, who = ana) =>
  Papa.parse(exported(draft, who), { header: true, skipEmptyLines: true }).data;
const said = (draft) =>
  draft.cases.map((each) =>
    ratingsOf(each)
      .map(({ rating }) => [rating.raterName, rating.value, rating.feedback].join(' ').trim())
      .sort()
      .join(', '),
  );

async function plan(draft, text, options = {}) {
  const incoming = await readIncoming({ file: new File([text], 'theirs'), name: 'Cases' });
  return atOnce(planMerge(draft, incoming, { key: [], me: ana, ...options }));
}

async function merge(draft, text, { all = 'mine', ...options } = {}) {
  const planned = await plan(draft, text, options);
  expect(planned.doubts.whose).not.toBe('unsaid');
  edit(draft, (it) => atOnce(mergeFile(it, planned, { all })));
  return planned;
}

async function imported(text, { fills = true } = {}) {
  const { columns, cases, outputsColumn } = await read(text, 'export');
  const draft = new Draft({ settings: { name: 'Cases' }, columns, cases, criteria: [] });
  if (fills) edit(draft, copyColumnToOutputs, { kind: 'column', column: outputsColumn });
  return draft;
}

describe.each(['csv', 'jsonl', 'goldsheet'])('a version 1 %s file', (extension) => {
  test('under my own id is asked about, and its ratings go to whoever gave them', async () => {
    const [draft, file] = [await anasSheet(), fixture(`same-id.${extension}`)];
    expect((await plan(draft, file)).doubts).toMatchObject({ count: 2, whose: 'unsaid' });
    const mine = await plan(draft, file, { whose: 'me' });
    expect([mine.conflicting.length, mine.changed.length]).toEqual([1, 1]);

    const whose = { id: 'Ben', name: 'Ben' };
    await merge(draft, file, { whose });
    expect(said(draft)).toEqual(['Ana good', 'Ana good, Ben bad', 'Ben good', '']);
    expect(await plan(draft, file, { whose })).toMatchObject({ changed: [], conflicting: [] });
  });

  test('made from my export brings only the ratings', async () => {
    const draft = await anasSheet();
    const planned = await merge(draft, fixture(`reimported.${extension}`));
    expect(planned).toMatchObject({ newColumns: [], conflicting: [], doubts: { count: 0 } });
    expect(said(draft)).toEqual(['Ana good', 'Ana good, Eva bad', 'Eva good', '']);
  });
});

test('two people with one id each end up with both their ratings', async () => {
  const [hers, his] = [await anasSheet(), await anasSheet()];
  const twin = { id: ana.id, name: 'Ben' };
  rate(hers, 2, ana, 'good');
  rate(hers, 0, ana, 'bad');
  rate(his, 2, twin, 'bad');
  const file = exported(his, twin);
  expect((await plan(hers, file)).doubts).toMatchObject({ whose: 'unsaid', otherName: 'Ben' });
  await merge(hers, file, { whose: { id: 'Ben', name: 'Ben' } });
  expect(said(hers)).toEqual(['Ana bad', 'Ana good', 'Ana good, Ben bad', '']);
  await merge(his, exported(hers, ana), { me: twin, whose: { id: 'Ana', name: 'Ana' } });
  expect(said(his)[2]).toBe('Ana good, Ben bad');
  expect(his.cases[2].ratings[twin.id].value).toBe('bad');
});

describe.each(formats)('by %s', (format) => {
  test.each([true, false])('outputs add no column (filled: %s)', async (fills) => {
    const draft = await anasSheet();
    const once = await imported(exported(draft, ana, format));
    rate(once, 3, ben, 'bad');
    const twice = await imported(exported(once, ben, format), { fills });
    const planned = await merge(draft, exported(twice, ben, format));
    expect(planned).toMatchObject({ newColumns: [], conflicting: [] });
    expect(ratingState(draft.cases[3], ana.id)).toBe('bad');
  });

  test('whatever the order of the files, a person’s last word stands', async () => {
    const step = fc.constantFrom('good', 'bad', 'Vago', '');
    const rounds = fc.array(fc.tuple(step, fc.nat()), { minLength: 2, maxLength: 5 });
    await fc.assert(
      fc.asyncProperty(rounds, async (steps) => {
        const [hers, his] = [await anasSheet(), await anasSheet()];
        const files = steps.map(([word, place]) => {
          (/good|bad/.test(word) ? rate : note)(his, 0, ben, word);
          return { place, text: exported(his, ben, format) };
        });
        for (const { text } of files.sort((a, b) => a.place - b.place))
          expect((await merge(hers, text)).conflicting).toEqual([]);
        expect(said(hers)).toEqual(said(his));
      }),
      { seed: 12, numRuns: 25 },
    );
  }, 60_000);
});

test('a column of other answers is data, whatever its name', async () => {
  const draft = await anasSheet();
  const theirs = await imported(exported(draft, ana));
  const file = exported(theirs, ben).replace('Oslo,Oslo,Oslo,Oslo', 'Oslo,Oslo,Bergen,Oslo');
  expect((await plan(draft, file)).newColumns).toMatchObject([{ name: 'output_2' }]);
});

test('an output that a colleague corrected reaches the column that mine come from', async () => {
  const draft = await anasSheet();
  const file = exported(await imported(exported(draft, ana)), ben);
  const corrected = file.replace(
    'Valparaíso,Valparaíso,Valparaíso',
    'Valparaíso,Santiago,Santiago',
  );
  const rerun = file.replace('Valparaíso,Valparaíso,Valparaíso', 'Valparaíso,Valparaíso,Arica');
  expect((await plan(draft, rerun)).conflicting[0].differences).toMatchObject([
    { field: 'output' },
  ]);
  const planned = await merge(draft, corrected, { all: 'theirs' });
  expect([planned.newColumns.length, planned.conflicting.length]).toEqual([0, 1]);
  expect(rowsOf(draft)[3]).toMatchObject({ answer: 'Santiago', output: 'Santiago' });
});

test('an older rating is counted and can be taken; an undated one is a choice', async () => {
  const [hers, his] = [await anasSheet(), await anasSheet()];
  rate(his, 2, ben, 'good');
  const older = exported(his, ben);
  rate(his, 2, ben, 'bad');
  await merge(hers, exported(his, ben));
  expect(await plan(hers, older)).toMatchObject({ olderRatings: 1, changed: [] });
  const typed = `case_id,answer,output_rating,output_rater\n${hers.caseIds[2]},Oslo,good,Ben <rater-ben>`;
  expect((await plan(hers, typed)).conflicting).toHaveLength(1);
  await merge(hers, older, { takesOlder: true });
  expect(said(hers)[2]).toBe('Ben good');
});

test('my own earlier rating in a colleague’s file needs no question', async () => {
  const draft = await anasSheet();
  rate(draft, 2, ana, 'good');
  const file = exported(draft, ana);
  rate(draft, 2, ana, 'bad');
  expect(await merge(draft, file)).toMatchObject({ olderRatings: 1, doubts: { whose: 'me' } });
  expect(said(draft)[2]).toBe('Ana bad');
});

test('two people’s settlements are a choice, and reopening one travels', async () => {
  const [hers, his] = [await anasSheet(), await anasSheet()];
  const [id] = hers.caseIds;
  edit(hers, settle, id, ana, 'good');
  edit(his, settle, id, ben, 'bad');
  expect((await merge(hers, exported(his, ben), { all: 'theirs' })).conflicting).toHaveLength(1);
  expect(ratingState(hers.case(id), ana.id)).toBe('bad');
  edit(his, settle, id, ben);
  await merge(hers, exported(his, ben));
  expect(ratingState(hers.case(id), ana.id)).toBe('good');
});

test.each([
  [undefined, [true, false, false, false]],
  ['theirs', [false, true, false, false]],
  ['both', [true, true, false, false]],
])('another holdout, with the choice %s', async (holdout, expected) => {
  const [hers, his] = [await anasSheet(), await anasSheet()];
  set(hers, 0, 'holdout', true);
  set(his, 1, 'holdout', true);
  const { holdouts } = await merge(hers, exported(his, ben), { holdout });
  expect(holdouts.sizes).toEqual({ mine: 1, theirs: 1, both: 2 });
  expect(hers.cases.map((each) => !!each.holdout)).toEqual(expected);
});

test('feedback hides no rating, a settlement hides no feedback, and both read back', async () => {
  const draft = await anasSheet();
  rate(draft, 2, ben, 'bad');
  note(draft, 2, ben, 'Seco');
  note(draft, 2, ana, '¿Por qué?');
  rate(draft, 1, ben, 'bad');
  note(draft, 1, ben, '違う');
  edit(draft, settle, draft.caseIds[1], ana, 'bad');
  expect(ratingState(draft.cases[2], ana.id)).toBe('bad');
  expect(rowsOf(draft).slice(1, 3)).toMatchObject([
    { output_rating: 'bad', output_feedback: '違う', output_rater: 'Ana <#settled>' },
    { output_rating: 'bad', output_feedback: 'Seco\n¿Por qué?', output_rater: 'Ben <rater-ben>' },
  ]);
  for (const format of formats) {
    const { cases } = await read(exported(draft, ana, format), 'export');
    expect(cases.map(({ ratings }) => ratings)).toEqual(draft.cases.map(({ ratings }) => ratings));
  }
});

test('the readable columns win when a spreadsheet has changed them', async () => {
  const draft = await anasSheet();
  set(draft, 2, 'output', { text: '1.50' });
  rate(draft, 2, ben, 'bad');
  const csv = exported(draft, ben);
  const stateIn = async (text) => ratingState((await imported(text)).cases[2], ben.id);
  expect(await stateIn(csv.replace(',1.50,', ',1.5,'))).toBe('bad');
  expect(await stateIn(csv.replace(',bad,', ',good,'))).toBe('good');
  expect(await stateIn(csv.replace(',bad,', ',,'))).toBe('unrated');
});

test.each(['confirmed', 'stored by version 1'])(
  'feedback and a failure mode %s stay with their output',
  async (origin) => {
    const draft = await anasSheet();
    rate(draft, 3, ana, 'bad');
    note(draft, 3, ana, 'No es la capital');
    const modes = [{ id: 'm', name: 'Facts', description: '', criterion: '' }];
    const analysis = { modes, labels: new Map([[draft.caseIds[3], 'm']]) };
    if (origin !== 'confirmed') set(draft, 3, 'failureMode', 'Facts');
    else draft.apply(atOnce(confirmAnalysis(draft, analysis)).assignments);
    const row = () => rowsOf(draft)[3];
    expect(row()).toMatchObject({ output_feedback: 'No es la capital', failure_mode: 'Facts' });

    set(draft, 3, 'output', { text: 'Santiago' });
    expect(row()).toMatchObject({ output_feedback: '', failure_mode: '' });
    rate(draft, 3, ana, 'good');
    expect(row()).toMatchObject({ output_rating: 'good', output_feedback: '', failure_mode: '' });
    rate(draft, 3, ana, 'bad');
    expect(analysisOf(draft).labels.size).toBe(0);
    expect(rankModes(draft, ana.id).at(-1).ids).toEqual([draft.caseIds[3]]);
    set(draft, 3, 'output', { text: 'Valparaíso' });
    expect(row().failure_mode).toBe('Facts');
  },
);

test('feedback on a new output is kept when that output is rated', async () => {
  const draft = await anasSheet();
  set(draft, 0, 'output', { text: 'Cusco' });
  note(draft, 0, ana, 'Antigua');
  expect(rowsOf(draft)[0]).toMatchObject({ output_rating: '', output_feedback: 'Antigua' });
  rate(draft, 0, ana, 'bad');
  expect(said(draft)[0]).toBe('Ana bad Antigua');
});

test('a name that is set or changed later is exported, and reaches the other sheet', async () => {
  const [hers, his] = [await anasSheet(), await anasSheet()];
  rate(his, 2, { id: ben.id }, 'bad');
  edit(his, settle, his.caseIds[3], { id: ben.id, name: 'Bne' }, 'bad');
  await merge(hers, exported(his, { id: ben.id }));
  expect(rowsOf(his, ben).slice(2)).toMatchObject([
    { output_rater: 'Ben <rater-ben>' },
    { output_rater: 'Ben <#settled>' },
  ]);
  await merge(hers, exported(his, ben));
  expect(said(hers).slice(2)).toEqual(['Ben bad', 'Ben bad']);
});
