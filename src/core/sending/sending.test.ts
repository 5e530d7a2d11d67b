import fc from 'fast-check';
import { expect, test } from 'vitest';
import { answerCases } from '#core/commands/answers';
import { makeMain } from '#core/commands/variants';
import { shownAnswer } from '#core/model/labels/answers';
import { historyOf, repliesOf, textOf } from '#core/model/conversation/conversation';
import { conversationIn } from '#core/model/conversation/read';
import { lastReply } from '#core/model/conversation/reply';
import { Draft } from '#core/model/draft';
import { fingerprint } from '#core/model/fingerprint';
import { limits } from '#core/model/limits';
import { questionsOf } from '#core/model/labels/questions';
import { isStale } from '#core/model/labels/ratings';
import { UndoHistory } from '#core/model/edits/undo';
import { ownVariant } from '#core/model/variants';
import { twoVariants } from '#core/view/testing/two-variants';
import { wholeCase } from './parcel';
import { datasetFrom, receiveCases } from './receive';
import { cutAt, turnParcel } from './turn-case';

const postmark = { dataset: 'Logs', datasetId: 'logs', date: '2025-05-14T09:30:00.000Z' };
const silent = { outcome: '', keepsOthers: true };
const user = (content) => ({ role: 'user', content });
const said = (content) => ({ role: 'assistant', content });
const call = (name) => [
  { role: 'assistant', tool_calls: [{ id: name, function: { name, arguments: '{}' } }] },
  { role: 'tool', tool_call_id: name, content: 'ok' },
];
const chat = [user('a'), ...call('f'), ...call('g'), said('Sí'), user('b'), said('Sí'), user('c')];
const bad = { value: 'bad', feedback: 'vago', judged: fingerprint('Sí'), time: 5 };

function dataset(names, cases = [], settings = {}, criteria = []) {
  const columns = names.map((name, at) => ({
    id: `${names.length}${name}`,
    order: `a${at}`,
    name,
  }));
  const cellsOf = (cells) =>
    Object.fromEntries(Object.entries(cells).map(([name, text]) => [names.length + name, text]));
  return new Draft({
    settings: { name: 'Set', ...settings },
    columns,
    criteria,
    cases: cases.map((each, at) => ({
      id: `k${at}`,
      order: `a${at}`,
      ...each,
      cells: cellsOf(each.cells),
    })),
  });
}

function logs(fields = {}, messages = chat) {
  const cells = { chat: JSON.stringify(messages), topic: 'envío', wanted: 'Sí' };
  const config = { name: 'Same', type: 'equals', expected: { column: 'wanted' } };
  return dataset(
    ['chat', 'topic', 'wanted'],
    [{ cells, output: { text: 'Sí' }, ...fields }],
    { guidelines: 'Sé breve', gate: { minPassRate: 0.1 } },
    [{ id: 'same', order: 'a0', config }],
  );
}

const parcelAt = (draft, message, notes = silent) =>
  turnParcel(
    draft,
    cutAt(draft, { id: 'k0', column: '3chat', path: [message] }),
    notes,
    { id: 'me' },
    postmark,
  );
const selection = (draft) => ({
  ...draft.content,
  cases: draft.cases.map((each) => wholeCase(each, postmark)),
});
const receive = (draft, parcel) => {
  const edit = receiveCases(draft, parcel);
  new UndoHistory().perform(draft, edit);
  return edit;
};

test('whichever message of a reply is chosen, it is the output, and a replay asks for it', () => {
  const piece = fc.oneof(
    fc.string().map((text) => [user(text)]),
    fc.string().map((text) => [said(text)]),
    fc.constantFrom('f', 'g').map(call),
  );
  const property = fc.property(fc.array(piece, { maxLength: 8 }), (pieces) => {
    const messages = [user('hola'), ...pieces.flat()];
    const { turns } = conversationIn(JSON.stringify(messages));
    for (const { start, end } of repliesOf({ turns })) {
      for (let message = start; message < end; message++) {
        const [made] = parcelAt(logs({}, messages), message).cases;
        const cut = conversationIn(made.cells['3chat']);
        expect(JSON.parse(made.cells['3chat'])).toEqual(messages.slice(0, end));
        expect(made.output).toEqual(lastReply({ turns: turns.slice(start, end) }));
        expect(historyOf(cut).map(textOf)).toEqual(turns.slice(0, start).map(textOf));
      }
    }
  });
  fc.assert(property, { seed: 14, numRuns: 100 });
});

test('the rated reply takes its ratings, label and columns along, and an earlier twin does not', () => {
  const provenance = { source: 'sample', sample: 's' };
  const draft = logs({ ratings: { ana: bad }, failureMode: 'Vague', holdout: true, provenance });
  expect(parcelAt(draft, 7).cases[0]).toMatchObject({
    cells: { '3topic': 'envío', '3wanted': 'Sí' },
    ratings: { ana: bad },
    failureMode: 'Vague',
    holdout: true,
    provenance: { source: 'sent', ...postmark, case: 'k0', reply: 2, first: provenance },
  });
  const [earlier] = parcelAt(draft, 1).cases;
  expect(Object.keys(earlier)).toEqual(['cells', 'output', 'provenance', 'holdout']);
  expect(Object.keys(earlier.cells)).toEqual(['3topic', '3chat']);
  const twins = logs({ ratings: { ana: bad } }, [user('a'), said('Sí'), user('b'), said('Sí')]);
  expect(parcelAt(twins, 1).cases[0].ratings).toBeUndefined();
  const [alone] = parcelAt(draft, 7, { ...silent, keepsOthers: false }).cases;
  expect(Object.keys(alone.cells)).toEqual(['3chat']);
});

test('after a replay, only what was said of the recorded reply goes with it', () => {
  const origin = { source: 'prompt', setup: 1, inputs: 1 };
  const ratings = { ana: bad, luis: { ...bad, judged: fingerprint('No') } };
  const labelled = { failureMode: 'Rude', failureModeFor: fingerprint('No') };
  const [made] = parcelAt(logs({ output: { text: 'No', origin }, ratings, ...labelled }), 7).cases;
  expect([made.ratings, made.failureMode]).toEqual([{ ana: bad }, undefined]);
  const output = { text: 'Sí', origin, toolCalls: [{ name: 'f', arguments: '{}' }] };
  expect(parcelAt(logs({ output, ratings }), 7).cases[0].ratings).toBeUndefined();
});

test('a new dataset is ready to run, with what was said of the turn', () => {
  const notes = { ...silent, value: 'bad', feedback: 'Sobra g', outcome: 'Solo f' };
  const made = new Draft(datasetFrom(parcelAt(logs(), 1, notes), 'Bad turns'));
  expect(made.settings).toEqual({
    name: 'Bad turns',
    guidelines: 'Sé breve',
    outputSource: { kind: 'column', column: '3chat', reply: 'last' },
  });
  expect(made.criteria).toEqual(logs().criteria);
  const [only] = made.cases;
  expect(only.cells[made.columnNamed('expected_outcome').id]).toBe('Solo f');
  expect(only.ratings.me).toMatchObject({ value: 'bad', feedback: 'Sobra g' });
  expect(isStale(only.ratings.me, only)).toBe(false);
});

test('a turn is refused a second time, even once its copy is edited', () => {
  const target = dataset(['chat']);
  expect(receive(target, parcelAt(logs(), 1)).newColumns).toEqual(['topic']);
  expect(() => receive(target, parcelAt(logs(), 5))).toThrow('in “Set” already, as case 1');
  const [{ id }] = target.cases;
  target.apply([
    { to: 'cell', id, column: '1chat', after: 'x' },
    { to: 'caseField', id, field: 'edited', after: true },
  ]);
  expect(() => receive(target, parcelAt(logs(), 1))).toThrow('already');
  expect(receive(target, parcelAt(logs(), 7)).ids).toHaveLength(1);
});

test('a selection is matched by column name, and what was sent before is skipped', () => {
  const marks = { ratings: { ana: bad }, mustPass: true, output: { text: 'Sí' } };
  const cases = [{ cells: { q: 'uno' }, ...marks, outputDue: true }, { cells: { q: 'dos' } }];
  const target = dataset(['q'], [{ cells: { q: 'cero' } }]);
  receive(target, selection(dataset(['unused', 'q'], cases.slice(0, 1))));
  const both = selection(dataset(['unused', 'q'], cases));
  expect(receive(target, both)).toMatchObject({ skipped: 1, newColumns: [] });
  expect(target.cases.map(({ cells }) => cells['1q'])).toEqual(['cero', 'uno', 'dos']);
  expect(target.cases[1]).toMatchObject(marks);
  expect(target.cases[1]).not.toHaveProperty('outputDue');
  expect(() => receive(target, both)).toThrow('All of these cases were sent');
});

test.each([
  [{}, 'Sí'],
  [{ jsonPath: '$.text' }, undefined],
])('a rated output outlasts a target whose outputs follow a column: %j', (part, cell) => {
  const outputSource = { kind: 'column', column: '2answer', ...part };
  const target = dataset(['chat', 'answer'], [], { outputSource });
  receive(target, parcelAt(logs({ ratings: { ana: bad } }), 7));
  const [only] = target.cases;
  expect([only.cells['2answer'], isStale(only.ratings.ana, only)]).toEqual([cell, false]);
});

test('the limits hold', () => {
  const full = dataset(Array.from({ length: limits.columns }, (_, at) => `c${at}`));
  expect(() => receiveCases(full, parcelAt(logs(), 1))).toThrow('holds at most 500');
  const outcome = 'x'.repeat(limits.cellLength + 1);
  expect(() => parcelAt(logs(), 1, { ...silent, outcome })).toThrow('a cell holds at most');
});

const outputsIn = (draft) =>
  draft.variants.map((own) => [ownVariant(own.settings).name, own.cases.at(-1).output?.text]);

test('a case that is sent keeps each output under its variant’s name, and its answers', () => {
  const { small, large, tone, perform } = twoVariants();
  perform(large, (own) => answerCases(own, ['c3'], tone, { id: 'me' }, 4));
  const parcel = selection(large);
  const [plain, other] = [dataset(['country']), twoVariants().small];
  for (const target of [plain, other]) receive(target, parcel);
  for (const target of [plain, other, new Draft(datasetFrom(parcel, 'New'))]) {
    expect(outputsIn(target)).toEqual(outputsIn(small));
    const question = questionsOf(target.settings).find(({ name }) => name === 'Tone');
    const shown = shownAnswer(target.variants[1].cases.at(-1), question, 'me');
    expect(shown).toMatchObject({ answer: { value: 4 }, isStale: false });
  }
  expect(datasetFrom(parcel, 'New').cases.map(({ variant }) => variant)).not.toContain(
    large.variant,
  );
});

test('a case with one output gives it to the main variant', () => {
  const { small, large, perform } = twoVariants();
  perform(large, makeMain);
  receive(small, selection(logs({ ratings: { me: bad } })));
  expect(outputsIn(small)).toEqual([
    ['small', undefined],
    ['large', 'Sí'],
  ]);
  expect(large.cases.at(-1)).toMatchObject({ ratings: { me: bad }, cells: { b: 'Sí' } });
});
