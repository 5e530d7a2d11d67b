import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { appendCases } from '#core/commands/incoming/append';
import { deleteCases } from '#core/commands/cases';
import { writeCells } from '#core/commands/cells';
import { deleteVariant, keepOutputs, saveQuestion } from '#core/commands/testing/at-once';
import {
  answer,
  answersIn,
  asked,
  copyOf,
  essenceOf,
  label,
  labelledDraft,
  labelling,
  named,
  perform,
  setOutputs,
  withVariant,
} from '#core/commands/testing/labelled';
import { makeMain, renameVariant } from '#core/commands/variants';
import { draftOf } from '#core/coverage/testing/draft';
import { inputsOf } from '#core/grading/inputs';
import { Draft } from '#core/model/draft';
import { fingerprint } from '#core/model/fingerprint';
import { atOnce } from '#core/model/lists/steps';
import { ungraded } from '../export-source';
import { importFile } from '../import';
import { Redactor } from '../redaction/redactor';
import { namesOf, read, write } from '../testing/files';
import { writeXlsx } from '../xlsx/write-xlsx';
import { outlineOf } from './outline';

function exported(draft, format = 'csv') {
  const { content } = draft.main;
  if (format !== 'xlsx') return write(format, content);
  return Buffer.concat([...writeXlsx({ ...ungraded([], []), ...content, viewer: 'me' })]);
}

const draftFrom = ({ whole }) => new Draft({ ...whole, criteria: [] });
const imported = async (file, options = {}) => draftFrom(await read(file, 'export', options));
const rowsOf = (csv) => Papa.parse(csv, { header: true, skipEmptyLines: true }).data;
const edited = (draft, edit) => Papa.unparse(edit(rowsOf(exported(draft))));
const inRow = (at, cells) => (rows) => rows.with(at, { ...rows[at], ...cells });

test.each(['csv', 'jsonl', 'golden', 'xlsx'])(
  '%s keeps every variant, question and answer',
  async (format) => {
    const property = fc.asyncProperty(labelling('me', 'ben', '#settled'), async (steps) => {
      const draft = label(labelledDraft(), steps);
      const back = await imported(exported(draft, format));
      expect(essenceOf(back)).toEqual(essenceOf(draft));
      expect(back.main.variant).toBe(draft.main.variant);
      expect(inputsOf(back.main).map(({ name }) => name)).toEqual(['ask']);

      const appended = draftOf(['ask'], []);
      perform(appended, (it) => atOnce(appendCases(it, back.content)));
      expect(essenceOf(appended)).toEqual(essenceOf(draft));
    });
    await fc.assert(property, { seed: 3, numRuns: 15 });
  },
  60_000,
);

test.each(['csv', 'jsonl', 'golden'])(
  '%s has nothing new for one output and no questions',
  (format) => {
    const draft = draftOf(['ask'], [{ ask: 'q', output: 'a' }]);
    answer(draft, 0, 'Rating', 'me', 'good');
    const before = write(format, { ...draft.content, settings: undefined });
    expect(exported(draft, format)).toBe(before);
    perform(draft, (it) => keepOutputs(it, 'kept'));
    expect(exported(draft, format)).not.toBe(before);
    perform(draft, deleteVariant);
    expect(exported(draft, format)).toBe(before);
  },
);

test('the main variant has the released columns, and a suite reads it alone', async () => {
  const draft = labelledDraft();
  perform(named(draft, 'new'), makeMain);
  answer(draft, 0, 'Rating', 'me', 'bad');
  answer(draft.main, 0, 'Tone', 'me', 0);
  answer(draft, 0, 'Better', 'ben', 'first');
  const csv = write('csv', {
    ...draft.main.content,
    criteria: [{ id: 'k', config: { name: 'Same' } }],
    verdictOf: (_, __, variant) => ({ status: variant ? 'fail' : 'pass', reason: '' }),
  });
  expect(rowsOf(csv)[0]).toMatchObject({
    output: 'new 0',
    output_rating: '',
    'criterion.Same': 'pass',
    'question.Tone': '0',
    'question.Tone.rater': 'ME <me>',
    'question.Better': 'old',
    'variant.old.output': 'old 0',
    'variant.old.output_rating': 'bad',
    'variant.old.criterion.Same': 'fail',
    'variant.old.question.Tone': '',
  });
  const file = await read(csv);
  expect(namesOf(file)).toEqual(['ask', 'reply', 'output_2']);
  expect(file.whole.notices).toEqual([expect.stringContaining('Left out the results')]);
});

test('answers can be typed, changed and cleared in a spreadsheet, in any order of rows', async () => {
  const draft = labelledDraft();
  for (const at of [0, 1]) answer(draft, at, 'Tone', 'ben', 1, { feedback: 'seco' });
  const csv = edited(draft, (rows) => {
    rows[0]['question.Tone'] = '3.0';
    rows[1]['question.Tone'] = '';
    Object.assign(rows[2], { 'variant.new.question.Faults': '误, LONG', 'question.Better': 'New' });
    return rows.toReversed();
  });
  expect(answersIn(await imported(csv, { rater: 'li' }))).toEqual({
    '2/old/Tone/ben': expect.objectContaining({ value: '3', feedback: 'seco', judged: true }),
    '1/old/Tone/ben': expect.objectContaining({ value: undefined, feedback: 'seco' }),
    '0/new/Faults/li': { value: 'long, 误', judged: true },
    '0/Better/li': { value: 'new', judged: true },
  });
});

test('an answer with no rater is one’s own, though another’s is the same', async () => {
  const draft = labelledDraft();
  const fresh = named(draft, 'new');
  answer(draft, 0, 'Tone', 'eva', 3);
  answer(fresh, 0, 'Tone', 'eva', 3);
  setOutputs(fresh, () => 'rerun');
  const cells = { 'question.Tone.rater': '', 'variant.new.question.Tone': '3' };
  expect(answersIn(await imported(edited(draft, inRow(0, cells)), { rater: 'li' }))).toMatchObject({
    '0/old/Tone/eva': { value: '3', judged: true },
    '0/old/Tone/li': { value: '3', judged: true },
    '0/new/Tone/eva': { value: '3', judged: false },
    '0/new/Tone/li': { value: '3', judged: true },
  });
});

test.each([
  [
    { 'question.Tone': '5' },
    'Line 3 has "5" as its question.Tone, which is not a whole number from 0 to 4.',
  ],
  [{ 'variant.new.question.Faults': 'long, x' }, /Line 3 .*variant\.new\.question\.Faults.*any of/],
  [{ 'question.Better': 'both' }, /Line 3 .*one of old, tie, new/],
  [{ 'question.Tone.answers': '{"a":{"value":9,"judged":1}}' }, /Line 3 has "9"/],
  [{ 'question.Tone.answers': '{"a":9}' }, /Line 3 .*not a record of answers/],
  [{ 'variant.new.output_rating': 'meh' }, /Line 3 .*not good or bad/],
  [{ 'goldsheet.outline': '{}' }, /Lines 2 and 3 differ/],
  [{ 'variant.main': 'new' }, /Lines 2 and 3 differ in variant.main/],
])('%o is refused with its place', async (cells, message) => {
  await expect(read(edited(labelledDraft(), inRow(1, cells)))).rejects.toThrow(message);
});

test('a damaged outline is refused', async () => {
  const csv = exported(labelledDraft()).replace('""max"":4', '""max"":4000');
  await expect(read(csv)).rejects.toThrow(/Line 2 has a damaged goldsheet.outline.*2 to 11 points/);
});

test('without its first row, a file is read by the sheet’s outline, or else as text', async () => {
  const draft = labelledDraft();
  answer(named(draft, 'new'), 1, 'Tone', 'ben', 2);
  answer(draft, 2, 'Better', 'ben', 'first');
  const csv = edited(draft, (rows) => rows.slice(1));
  const outline = outlineOf(draft.settings, draft.columns);
  perform(draft, (it) => deleteCases(it, ['c0']));
  expect(essenceOf(await imported(csv, { outline }))).toEqual(essenceOf(draft));
  const alone = await read(csv);
  expect(alone.whole.notices.join()).toContain('does not say what is asked in “Tone”');
  expect(namesOf(alone.whole)).toEqual(['ask', 'reply']);
  expect(answersIn(draftFrom(alone))['0/new/Tone/ben']).toMatchObject({ value: '2', judged: true });
});

test('filtered rows stay their variants’, whatever the sheet has gained since', async () => {
  const draft = labelledDraft();
  const fresh = named(draft, 'new');
  perform(draft, (it) => renameVariant(it, 'gpt-4'));
  perform(fresh, (it) => renameVariant(it, 'gpt-4.1'));
  answer(draft, 1, 'Tone', 'ben', 2);
  answer(draft, 1, 'Better', 'ben', 'first');
  const csv = edited(draft, (rows) => rows.slice(1));
  perform(withVariant(draft, 'latest'), makeMain);
  const back = await imported(csv, { outline: outlineOf(draft.settings, draft.columns) });
  expect(answersIn(back)).toEqual({
    '0/gpt-4/Tone/ben': expect.objectContaining({ value: '2', judged: true }),
    '0/Better/ben': expect.objectContaining({ value: 'gpt-4', judged: true }),
  });
  expect(essenceOf(await imported(csv)).variants).toMatchObject([
    { name: 'gpt-4' },
    { name: 'gpt-4.1' },
  ]);
});

test('rows exported with one variant go to the one that has their outputs', async () => {
  const draft = labelledDraft();
  perform(named(draft, 'new'), deleteVariant);
  const csv = edited(draft, (rows) => rows.slice(1));
  perform(withVariant(draft, 'latest'), makeMain);
  const { whole } = await read(csv, 'export', {
    outline: outlineOf(draft.settings, draft.columns),
  });
  perform(draft.main, (it) => atOnce(appendCases(it, whole)));
  expect(draft.variants.map(({ cases }) => cases[3].output?.text)).toEqual(['old 1', undefined]);
});

test.each(['toUpperCase', 'toLowerCase'])('headers may be recased by %s', async (recase) => {
  const draft = labelledDraft();
  perform(named(draft, 'new'), (it) => renameVariant(it, 'New'));
  answer(named(draft, 'New'), 2, 'Tone', 'ben', 2);
  answer(named(draft, 'New'), 2, 'Rating', 'ben', 'bad');
  answer(draft, 2, 'Better', 'ben', 'first');
  const csv = exported(draft).replace(/.*/, (headers) => headers[recase]());
  expect(essenceOf(await imported(csv))).toEqual(essenceOf(draft));
});

test('such columns are data in anyone else’s file', async () => {
  const file = await read('question.Tone,variant.a.output\n9,x');
  expect([namesOf(file), file.whole]).toEqual([['question_tone', 'variant_a_output'], undefined]);
});

test('appending adds no second variant or question, and refuses an answer off the scale', async () => {
  const draft = labelledDraft();
  const other = copyOf(draft);
  perform(named(draft, 'new'), makeMain);
  answer(named(other, 'new'), 1, 'Tone', 'ben', 4);
  const { whole } = await read(exported(other));
  const narrow = copyOf(draft);
  perform(draft.main, (it) => atOnce(appendCases(it, whole)));
  expect(draft.variants.map(({ cases }) => cases[4].output.text)).toEqual(['old 1', 'new 1']);
  expect(Object.keys(answersIn(draft))).toEqual(['4/new/Tone/ben']);
  const tone = asked(narrow, 'Tone');
  perform(narrow, (it) => saveQuestion(it, { ...tone, max: 3 }, tone.id));
  expect(() => atOnce(appendCases(narrow, whole))).toThrow(
    /case 2 of the file, “Tone” takes .* 0 to 3, not “4”/,
  );
});

test.each(['csv', 'golden'])(
  'redacting %s leaves answers current, and no trace of the original',
  async (format) => {
    const [draft, email] = [labelledDraft(), 'ana@ejemplo.es'];
    const fresh = named(draft, 'new');
    const topic = asked(draft, 'Topic');
    perform(draft, (it) =>
      saveQuestion(it, { ...topic, columns: ['ask', 'reply'], options: [email, 'b'] }, topic.id),
    );
    perform(draft, (it) => writeCells(it, [{ id: 'c0', column: 'ask', text: `Soy ${email}` }]));
    setOutputs(fresh, () => `Antes ${email}`);
    answer(fresh, 0, 'Tone', 'eva', 1);
    setOutputs(fresh, () => `Hola ${email}`);
    answer(fresh, 0, 'Rating', 'me', 'bad');
    answer(fresh, 0, 'Tone.rater', 'me', `Cita a ${email}`);
    answer(draft, 0, 'Topic', 'me', email);
    answer(draft, 0, 'Better', 'me', 'first', { feedback: email });
    perform(fresh, (it) => renameVariant(it, email));
    answer(draft, 1, 'Tone', 'me', 2);
    const bytes = new TextEncoder().encode(exported(draft, format));
    const back = draftFrom(await importFile(bytes, 'export', {}, new Redactor()));
    expect(JSON.stringify(answersIn(back))).toContain('Cita a [EMAIL_1]');
    expect(answersIn(back)).toEqual(
      JSON.parse(JSON.stringify(answersIn(draft)).replaceAll(email, '[EMAIL_1]')),
    );
    for (const trace of [email, String(fingerprint(`Antes ${email}`))])
      expect(JSON.stringify(back.content)).not.toContain(trace);
  },
);
