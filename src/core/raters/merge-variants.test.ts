import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { noEvals, recordsOf } from '#core/backup/records';
import { BackupWriter } from '#core/backup/write';
import { addCases } from '#core/commands/cases';
import { writeCells } from '#core/commands/cells';
import { keepOutputs, saveQuestion } from '#core/commands/testing/at-once';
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
import { write } from '#core/formats/testing/files';
import { assignCaseField } from '#core/model/change';
import { questionsOf } from '#core/model/labels/questions';
import { atOnce } from '#core/model/lists/steps';
import { UndoHistory } from '#core/model/edits/undo';
import { variantsOf } from '#core/model/variants';
import { mergeFile } from './merge';
import { planMerge } from './merge-plan';
import { readIncoming } from './read-incoming';

function sent(draft, format = 'backup') {
  const { settings, ...parts } = draft.content;
  const writer = new BackupWriter({ createdAt: 1, rater: { id: 'ben' } });
  const dataset = { id: 'd', editedAt: 1, settings, results: [] };
  for (const record of recordsOf({ dataset, ...parts, ...noEvals, verdicts: [] }))
    writer.write(record);
  const text = format === 'backup' ? writer.finish() : write(format, draft.main.content);
  return readIncoming({ file: new File([text], 'theirs'), name: 'Test' });
}

const plan = (draft, incoming, options = {}) =>
  atOnce(planMerge(draft.main, incoming, { key: [], me: { id: 'ana' }, whose: 'me', ...options }));

function merge(draft, incoming, { all = 'mine', ...options } = {}) {
  const planned = plan(draft, incoming, options);
  perform(draft.main, (it) => atOnce(mergeFile(it, planned, { all })));
  return planned;
}

function expectNothingNew(draft, incoming, options = {}) {
  const { added, changed, conflicting, disputed, alignment } = plan(draft, incoming, options);
  expect([added, changed, conflicting, alignment.assignments, disputed]).toEqual([
    [],
    [],
    [],
    [],
    0,
  ]);
}

const namesIn = ({ settings }) =>
  [variantsOf(settings), questionsOf(settings)].map((list) => list.map(({ name }) => name));
const plain = () =>
  draftOf(
    ['ask'],
    [0, 1, 2].map((at) => ({ ask: `q${at}`, output: `old ${at}` })),
  );
const scale = (name, max = 5) => ({ name, about: 'output', kind: 'scale', min: 1, max });

describe.each(['backup', 'csv'])('by %s', (format) => {
  test('three people’s answers all arrive, once, and one undo takes them back', async () => {
    const own = (rater) =>
      labelling(rater).map((steps) => steps.filter(({ kind }) => /answer|main/.test(kind)));
    const property = fc.asyncProperty(
      labelling('eva', '#settled'),
      own('ana'),
      own('ben'),
      own('li'),
      async (shared, ...each) => {
        const start = label(labelledDraft(), shared);
        const [ana, ...others] = each.map((steps) => label(copyOf(start), steps));
        const expected = Object.assign({}, ...[ana, ...others].map(answersIn));
        for (const other of others) {
          const incoming = await sent(other, format);
          const [before, history] = [ana.content, new UndoHistory()];
          const planned = plan(ana, incoming);
          expect(planned.conflicting).toEqual([]);
          history.perform(ana, atOnce(mergeFile(ana, planned, { all: 'mine' })));
          history.undo(ana);
          expect(ana.content).toEqual(before);
          merge(ana, incoming);
          expectNothingNew(ana, incoming);
        }
        expect(essenceOf(ana)).toEqual({ ...essenceOf(start), answers: expected });
      },
    );
    await fc.assert(property, { seed: 5, numRuns: 10 });
  }, 60_000);

  test('a sheet with no variants, questions or cases takes them all', async () => {
    const property = fc.asyncProperty(labelling('ben', 'eva', '#settled'), async (steps) => {
      const [mine, theirs] = [draftOf(['ask'], []), label(labelledDraft(), steps)];
      const incoming = await sent(theirs, format);
      merge(mine, incoming);
      expect(essenceOf(mine)).toEqual(essenceOf(theirs));
      expectNothingNew(mine, incoming);
    });
    await fc.assert(property, { seed: 6, numRuns: 10 });
  }, 60_000);

  test('names match where ids differ, also for a preference that is the other way round', async () => {
    const [mine, theirs] = [plain(), plain()];
    for (const [draft, first, second] of [
      [mine, 'A', 'B'],
      [theirs, 'b', 'a'],
    ] as const) {
      perform(draft, (it) => renameVariant(it, first));
      const between = ['first', withVariant(draft, second).variant];
      for (const name of [first, second])
        setOutputs(named(draft, name), (at) => name.toUpperCase() + at);
      perform(draft, (it) => saveQuestion(it, scale('Tone')));
      perform(draft, (it) =>
        saveQuestion(it, { name: `${first} or not`, about: 'pair', kind: 'preference', between }),
      );
    }
    answer(theirs, 0, 'Tone', 'ben', 2);
    answer(theirs, 1, 'b or not', 'ben', 'first');
    const incoming = await sent(theirs, format);
    merge(mine, incoming);
    expect(namesIn(mine)).toEqual([
      ['A', 'B'],
      ['Tone', 'A or not'],
    ]);
    expect(answersIn(mine)).toEqual({
      '0/B/Tone/ben': expect.objectContaining({ value: '2', judged: true }),
      '1/A or not/ben': expect.objectContaining({ value: 'B', judged: true }),
    });
    expectNothingNew(mine, incoming);
  });

  test('what only one side has stays or arrives, and another scale is another question', async () => {
    const [mine, theirs] = [plain(), plain()];
    withVariant(mine, 'mine');
    answer(withVariant(theirs, 'theirs'), 2, 'Rating', 'ben', 'bad');
    perform(mine, (it) => saveQuestion(it, scale('Tone')));
    perform(theirs, (it) => saveQuestion(it, scale('tone', 10)));
    answer(theirs, 0, 'tone', 'ben', 4);
    const incoming = await sent(theirs, format);
    expect(merge(mine, incoming).alignment.notes).toEqual([
      'New variants: theirs',
      'New questions: tone (2)',
    ]);
    expect(namesIn(mine)).toEqual([
      ['output', 'mine', 'theirs'],
      ['Tone', 'tone (2)'],
    ]);
    expect(Object.keys(answersIn(mine))).toEqual(['2/theirs/Rating/ben', '0/output/tone (2)/ben']);
    expect(mine.variants.map(({ cases }) => cases[2].output.text)).toEqual([
      'old 2',
      'mine 2',
      'theirs 2',
    ]);
    expectNothingNew(mine, incoming);
  });

  test('ratings of outputs that were kept since go to the kept ones', async () => {
    const [mine, theirs] = [plain(), plain()];
    answer(theirs, 0, 'Rating', 'ben', 'good');
    perform(mine, (it) => keepOutputs(it, 'kept'));
    setOutputs(mine, (at) => `rerun ${at}`);
    const incoming = await sent(theirs, format);
    expect(plan(mine, incoming, { into: 'first' }).conflicting).toHaveLength(3);
    expect(merge(mine, incoming).conflicting).toEqual([]);
    expect(answersIn(mine)).toMatchObject({ '0/kept/Rating/ben': { judged: true } });
  });
});

test('two first variants with other names and outputs are two variants', async () => {
  const [mine, theirs] = [labelledDraft(), plain()];
  perform(theirs, (it) => renameVariant(it, 'llama'));
  setOutputs(theirs, (at) => `llama ${at}`);
  withVariant(theirs, 'new');
  const incoming = await sent(theirs);
  merge(mine, incoming);
  expect(mine.variants.map(({ cases }) => cases[0].output.text)).toEqual([
    'old 0',
    'new 0',
    'llama 0',
  ]);
  expect(plan(mine, incoming).alignment.assignments).toEqual([]);
});

test('people who disagree are counted, unless that is settled or of an earlier output', async () => {
  const mine = labelledDraft();
  for (const at of [0, 1, 2]) answer(named(mine, 'new'), at, 'Tone', 'ana', 0);
  const theirs = copyOf(mine);
  const countAfter = async (change) => {
    change();
    return plan(mine, await sent(theirs)).disputed;
  };
  const say = (at, rater, value) => () => answer(named(theirs, 'new'), at, 'Tone', rater, value);
  expect(await countAfter(say(0, 'ben', 0))).toBe(0);
  expect(await countAfter(say(1, 'ben', 3))).toBe(1);
  expect(plan(mine, await sent(theirs)).changed[1].differences).toMatchObject([
    { field: 'Tone · BEN', theirs: '3', dissent: 'You: 0' },
  ]);
  expect(await countAfter(say(2, 'ben', 3))).toBe(2);
  expect(await countAfter(say(2, '#settled', 0))).toBe(1);
  expect(
    await countAfter(() => [mine, theirs].map((it) => setOutputs(named(it, 'new'), () => 'x'))),
  ).toBe(0);
});

test('an answer that the sheet’s question does not take is left out, and its place named', async () => {
  const mine = labelledDraft();
  const theirs = copyOf(mine);
  const tone = asked(theirs, 'Tone');
  perform(theirs, (it) => saveQuestion(it, { ...tone, max: 9 }, tone.id));
  answer(theirs, 0, 'Tone', 'ben', 4);
  answer(theirs, 1, 'Tone', 'ben', 7);
  expect(merge(mine, await sent(theirs)).refused).toEqual([
    { number: 2, cause: '“Tone” takes a whole number from 0 to 4, not “7”' },
  ]);
  expect(Object.keys(answersIn(mine))).toEqual(['0/old/Tone/ben']);
});

test('an answer is of the cell that its rater saw', async () => {
  const mine = labelledDraft();
  const theirs = copyOf(mine);
  perform(theirs, (it) => writeCells(it, [{ id: 'c0', column: 'ask', text: 'luna' }]));
  answer(theirs, 0, 'Topic', 'ben', '1');
  const incoming = await sent(theirs);
  merge(mine, incoming);
  expect(answersIn(mine)['0/Topic/ben']).toMatchObject({ judged: false });
  merge(mine, incoming, { all: 'theirs' });
  expect(answersIn(mine)['0/Topic/ben']).toMatchObject({ judged: true });
  expect(named(mine, 'new').cases[0].outputOutdated).toBe(true);
});

test('a colleague with the viewer’s id is told apart on every question', async () => {
  const mine = labelledDraft();
  perform(named(mine, 'new'), makeMain);
  const theirs = copyOf(mine);
  answer(theirs.main, 0, 'Tone', 'ana', 0);
  answer(theirs, 1, 'Topic', 'ana', '1');
  const incoming = await sent(theirs);
  expect(plan(mine, incoming, { whose: undefined }).doubts).toMatchObject({
    count: 2,
    whose: 'unsaid',
  });
  merge(mine, incoming, { whose: { id: 'Bo', name: 'Bo' } });
  expect(Object.keys(answersIn(mine))).toEqual(['0/new/Tone/Bo', '1/Topic/Bo']);
});

test.each([
  ['fills the gaps in one that it agrees with', [[], ['Ana', 'Ben'], ['Ben']], undefined],
  ['is one choice where the sheet was split again', [[], ['Ana', 'Ben'], ['Ana']], 3],
  ['does not bring back one that was ended', [[], [], []], 4],
])('a file’s split %s', async (_, own, differing) => {
  const [mine, theirs] = [plain(), plain()];
  const assign = (draft, lists) =>
    draft.apply(
      draft.cases.flatMap((each, at) =>
        assignCaseField(each, 'assignedTo', lists[at].length ? lists[at] : undefined),
      ),
    );
  const dealt = (draft) => draft.cases.map(({ assignedTo = [] }) => assignedTo.toSorted());
  assign(mine, own);
  assign(theirs, [['Li'], ['Ben', 'Ana'], ['Ben']]);
  perform(theirs, (it) => addCases(it, [{ cells: {}, assignedTo: ['Li'] }]));
  const incoming = await sent(theirs);
  const { conflicting, teams } = merge(mine, incoming);
  expect(conflicting).toEqual([]);
  expect(dealt(mine)).toEqual(differing ? [...own, []] : dealt(theirs));
  expect(teams?.differing).toBe(differing);
  merge(mine, incoming, { team: 'theirs' });
  expect(dealt(mine)).toEqual(dealt(theirs));
  expect(plan(mine, incoming).teams).toBeUndefined();
});

const labelledIn = ({ cases }) =>
  cases[0].labelledOutputs?.map(({ output, ratings = {}, outputAnswers = {} }) => [
    output.text,
    ...[ratings, ...Object.values(outputAnswers)].flatMap((set) =>
      Object.entries(set).map(([rater, { value }]) => `${rater} ${value}`),
    ),
  ]);

test('labelled outputs that either side has replaced are joined', async () => {
  const mine = labelledDraft();
  answer(named(mine, 'new'), 0, 'Rating', 'ana', 'good');
  const theirs = copyOf(mine);
  const [own, other] = [named(mine, 'new'), named(theirs, 'new')];
  answer(other, 0, 'Tone', 'ben', 2);
  setOutputs(other, () => 'second');
  answer(other, 0, 'Rating', 'ben', 'bad');
  for (const each of [own, other]) setOutputs(each, () => 'third');
  answer(own, 0, 'Rating', 'ana', 'bad');
  const incoming = await sent(theirs);
  // Ana's rating is in another place in their list, and no stranger's for that.
  expect(merge(mine, incoming, { whose: undefined }).doubts.whose).toBe('me');
  expect(labelledIn(own)).toEqual([
    ['new 0', 'ana good', 'ben 2'],
    ['second', 'ben bad'],
  ]);
  expectNothingNew(mine, incoming);

  const empty = draftOf(['x', 'reply'], []);
  merge(empty, incoming);
  const arrived = named(empty, 'new');
  expect(labelledIn(arrived)).toEqual(labelledIn(other));
  expect(Object.keys(arrived.cases[0].labelledOutputs[0].cells)).toEqual(
    ['ask', 'reply'].map((name) => empty.columnNamed(name).id),
  );
});

test('one’s own rating is no stranger’s for the output having been replaced there', async () => {
  const mine = plain();
  answer(mine, 0, 'Rating', 'ana', 'good');
  const theirs = copyOf(mine);
  setOutputs(theirs, () => 'rerun');
  expect(plan(mine, await sent(theirs), { whose: undefined }).doubts.count).toBe(0);
});

test.each(['mine', 'theirs'])('keeping %s loses no output that was labelled', async (all) => {
  const [mine, theirs] = [plain(), plain()];
  answer(theirs, 0, 'Rating', 'ben', 'bad');
  setOutputs(mine, (at) => `rerun ${at}`);
  answer(mine, 0, 'Rating', 'ana', 'good');
  const incoming = await sent(theirs, 'csv');
  merge(mine, incoming, { all });
  expect(labelledIn(mine)).toEqual([
    all === 'mine' ? ['old 0', 'ben bad'] : ['rerun 0', 'ana good'],
  ]);
  expect(atOnce(mergeFile(mine, plan(mine, incoming), { all })).assignments).toEqual([]);
});

test('a new variant brings its request, or its prompt with the model that it meant', async () => {
  const [mine, theirs] = [draftOf(['ASK'], []), plain()];
  const set = (draft, values) =>
    perform(draft, () => ({
      assignments: Object.entries(values).map(([field, after]) => ({
        to: 'setting',
        field,
        after,
      })),
    }));
  const model = (baseUrl) => ({ provider: 'openai-compatible', baseUrl, model: 'small' });
  set(mine, { models: { small: model('http://127.0.0.1:1') } });
  set(theirs, { models: { small: model('http://127.0.0.1:2') } });
  set(withVariant(theirs, 'app'), {
    outputSource: { kind: 'request' },
    request: { url: 'http://127.0.0.1:3', body: '{{ ask }}' },
  });
  set(withVariant(theirs, 'llm'), {
    outputSource: { kind: 'prompt' },
    prompt: { model: 'small', messages: [{ role: 'user', content: '{{ ask }}' }] },
  });
  merge(mine, await sent(theirs));
  const { request, outputSource } = named(mine, 'app').settings;
  expect([request.body, outputSource]).toEqual(['{{ ASK }}', { kind: 'request' }]);
  const { prompt, models } = named(mine, 'llm').settings;
  expect(prompt.messages[0].content).toBe('{{ ASK }}');
  expect([models.small, models[prompt.model]]).toEqual(
    [1, 2].map((port) => model(`http://127.0.0.1:${port}`)),
  );
});

test('a ninth variant is refused', async () => {
  const [mine, theirs] = [plain(), plain()];
  for (const name of 'bcdefgh') withVariant(mine, name);
  withVariant(theirs, 'ninth');
  const incoming = await sent(theirs);
  expect(() => plan(mine, incoming)).toThrow(/at most 8 variants.*“ninth”/);
});
