import { expect, test } from 'vitest';
import { writeCells } from '#core/commands/cells';
import { copyColumnToOutputs } from '#core/commands/outputs';
import { deleteVariant } from '#core/commands/testing/at-once';
import { addVariant, makeMain, renameVariant } from '#core/commands/variants';
import { draftOf } from '#core/coverage/testing/draft';
import { newEval, objectionToPromotion, revised } from '#core/evals/versions';
import { variantsOf } from '#core/model/variants';
import { judgesOn, standingWith } from '#core/preference/pair';
import { planRun } from '#core/run/estimate';
import { openSheet } from '../testing/memory-storage';
import { jobWith, toolsWith } from '../testing/runs';
import { paidCallsFor, paidWorkIn } from './evaluate-scope';
import { runInSheet } from './sheet-run';

const sideIn = (content, name) => content.match(`<${name}-\\w+>\\n([^]*?)\\n</${name}-\\w+>`)[1];
const longer = (first, second) =>
  first.length === second.length ? 'tie' : first.length > second.length ? 'first' : 'second';

/** `new` is graded against `old`, which is the first variant. A row is [new, old]. */
async function contest(rows, fields = {}, sources = {}) {
  const config = { type: 'pairwise', against: 'old', model: 'm', rubric: 'Longer.', ...fields };
  const cells = rows.map(([own, rival]) => ({ new: own, old: rival, text: '¿Qué tal?' }));
  const { sheet } = await openSheet(draftOf(['new', 'old', 'text'], cells, [config]).content);
  const edit = (variant, command) => sheet.dispatch((draft) => draft.editIn(variant, command));
  const follow = (variant, column) =>
    edit(variant, (it) => copyColumnToOutputs(it, { kind: 'column', column, ...sources }));
  edit('first', (it) => renameVariant(it, 'old'));
  const own = edit('first', (it) => addVariant(it, 'new')).variant.id;
  follow('first', 'old');
  follow(own, 'new');
  const sent = [];
  const shown = (variant = own) =>
    sheet.draft.caseIds.map((id) => sheet.verdicts.of(variant).get('k0', id));
  async function grade(choose = longer, variant = own) {
    async function chat({ messages: [{ content }] }) {
      sent.push(content);
      const winner = choose(sideIn(content, 'first'), sideIn(content, 'second'));
      return { text: JSON.stringify({ reason: `n${sent.length}`, winner }), finishReason: 'stop' };
    }
    await runInSheet(sheet, { variant, ids: sheet.draft.caseIds }, jobWith(), toolsWith({ chat }));
    return shown(variant);
  }
  return { sheet, own, edit, sent, shown, grade };
}

const answers = ['first', 'second', 'tie'];

test('only a choice that survives the swap wins or loses, and a tie passes unless told', async () => {
  const pairs = answers.flatMap((a) => answers.map((b) => [a, b]));
  const rows = pairs.map(([a, b]) => [`new ${a}`, `old ${b}`]);
  const scripted = (first) => first.slice(4).toUpperCase();
  const scores = [0.5, 1, 0.5, 0, 0.5, 0.5, 0.5, 0.5, 0.5];
  for (const [fields, passes] of [
    [{}, (score) => score > 0],
    [{ threshold: 1 }, (score) => score === 1],
  ]) {
    const { grade, sent } = await contest(rows, fields);
    const verdicts = await grade(scripted);
    expect(verdicts.map(({ score }) => score)).toEqual(scores);
    expect(verdicts.map(({ status }) => status === 'pass')).toEqual(scores.map(passes));
    expect(verdicts.map(({ orders }) => orders.map(({ winner }) => winner))).toEqual(pairs);
    expect(verdicts[1].orders.map(({ reason }) => reason)).toEqual(['n3', 'n4']);
    expect(sent).toHaveLength(18);
  }
});

test('both outputs lose their reasoning and are extracted, and none wins by default', async () => {
  const rows = [
    ['<think>A: mucho pensar</think>A: sí', '<think>A: eh</think>A: claro'],
    ['A: sí', ''],
    ['A: sí', 'sin respuesta'],
    ['sin respuesta', 'A: no'],
  ];
  for (const negate of [false, true]) {
    const { grade, sent } = await contest(rows, { extract: { regex: 'A: (.+)' }, negate });
    expect(await grade()).toMatchObject([
      { status: negate ? 'pass' : 'fail', label: 'loss' },
      { status: 'error', reason: 'The rival has no output for this case' },
      { status: 'error', reason: expect.stringMatching(/rival.*Nothing matches/) },
      { status: 'fail', score: 0 },
    ]);
    expect(sent.map((each) => [sideIn(each, 'first'), sideIn(each, 'second')])).toEqual([
      ['sí', 'claro'],
      ['claro', 'sí'],
    ]);
  }
  const failed = await contest([['{"a":"sí"}', '{}']], {}, { jsonPath: '$.a' });
  expect(await failed.grade()).toMatchObject([
    { status: 'error', reason: expect.stringContaining('failed') },
  ]);
  expect(failed.sent).toEqual([]);
});

test.each(['new', 'old'])('an unreadable reply with %s first is an error', async (unread) => {
  const { grade } = await contest([['new wins', 'old']]);
  const [verdict] = await grade((a, b) => (a.startsWith(unread) ? 'both' : longer(a, b)));
  expect(verdict).toMatchObject({ status: 'error', raw: expect.stringContaining('both') });
});

test('equal outputs make two different requests, so a cache keeps the orders apart', async () => {
  const { grade, sent } = await contest([['igual', 'igual']]);
  await grade();
  expect(new Set(sent).size).toBe(2);
});

test('the rival skips at no cost, and a verdict follows both outputs and outlasts a name', async () => {
  const { sheet, own, edit, grade, sent, shown } = await contest([['largo', 'no']]);
  expect(await grade(longer, 'first')).toMatchObject([{ status: 'skip' }]);
  expect(sent).toEqual([]);
  const won = await grade();
  expect(won).toMatchObject([{ label: 'win' }]);

  sheet.dispatch((it) => writeCells(it, [{ id: 'c0', column: 'old', text: 'larguísimo' }]));
  expect(shown()).toEqual([undefined]);
  sheet.undo();
  sheet.dispatch((it) => writeCells(it, [{ id: 'c0', column: 'new', text: 'x' }]));
  expect(shown()).toEqual([undefined]);
  sheet.undo();
  for (const variant of [own, 'first']) {
    edit(variant, makeMain);
    expect(shown()).toEqual(won);
  }
  edit('first', (it) => renameVariant(it, 'de antes'));
  expect(sheet.draft.criteria[0].config.against).toBe('de antes');
  expect(shown()).toEqual(won);

  edit('first', deleteVariant);
  expect(shown()).toEqual([undefined]);
  expect((await grade())[0].reason).toBe(
    'There is no variant "de antes" to compare with. The variants are: new',
  );
  expect(sent).toHaveLength(2);
  sheet.undo();
  expect(shown()).toEqual(won);
});

test('a conversation is shown once, and each side with its own steps and calls', async () => {
  const user = { role: 'user', content: '¿Dónde está?' };
  const calling = (name, content = null) => ({
    role: 'assistant',
    content,
    tool_calls: [{ id: name, type: 'function', function: { name, arguments: '{}' } }],
  });
  const result = { role: 'tool', tool_call_id: 'track', content: 'Lima' };
  const chats = [
    [user, calling('track'), result, { role: 'assistant', content: 'En Lima.' }],
    [user, calling('refund', 'Lo siento.')],
  ].map((each) => JSON.stringify(each));
  const { grade, sent } = await contest([chats], { input: 'new' }, { reply: 'last' });
  await grade();
  expect(sideIn(sent[0], 'input')).toBe('User: ¿Dónde está?');
  for (const [content, own, rival] of [
    [sent[0], 'first', 'second'],
    [sent[1], 'second', 'first'],
  ]) {
    expect(sideIn(content, `${own}-steps`)).toContain('Result of track: Lima');
    expect(sideIn(content, `${rival}-calls`)).toBe('refund({})');
    expect(content.split('En Lima.')).toHaveLength(2);
  }
});

test('the estimates count the calls that are made: two for a case, and none for the rival', async () => {
  const { sheet, own, grade, sent } = await contest([
    ['largo', 'no'],
    ['sí', 'corto'],
  ]);
  for (const [variant, calls] of [
    ['first', 0],
    [own, 4],
  ]) {
    const [draft, verdicts] = [sheet.draft.of(variant), sheet.verdicts.of(variant)];
    expect(paidCallsFor(paidWorkIn({ draft, verdicts }, {}))).toBe(calls);
    expect(planRun(draft, 'request', draft.cases).gradingCalls).toBe(calls);
    await grade(longer, variant);
    expect(sent).toHaveLength(calls);
  }
});

test('a criterion whose rival was deleted is estimated at no call', async () => {
  const { sheet, own, edit } = await contest([['largo', 'no']]);
  edit('first', deleteVariant);
  const draft = sheet.draft.of(own);
  expect(planRun(draft, 'request', draft.cases).gradingCalls).toBe(0);
});

test('an eval takes every criterion but the pairwise ones', () => {
  const pairwise = { type: 'pairwise', against: 'old', model: 'm', rubric: 'Longer.' };
  const sheetWith = (...configs) => draftOf(['text'], [{ text: 'hola' }], configs);
  expect(objectionToPromotion(sheetWith(pairwise))).toContain('not pairwise');
  const mixed = sheetWith(pairwise, { type: 'json' });
  expect(objectionToPromotion(mixed)).toBeUndefined();
  const made = newEval('d', 'Eval', mixed);
  for (const { criteria } of [made, revised(made, mixed, [])])
    expect(criteria.map(({ config }) => config.type)).toEqual(['json']);
});

test('the judge’s wins are losses when the pair is turned round', async () => {
  const { sheet, grade } = await contest([['longer', 'short']]);
  await grade();
  const pair = variantsOf(sheet.draft.settings);
  const standing = (turned) => standingWith(sheet, judgesOn(sheet.draft, turned)[0], turned);
  expect(standing(pair)).toMatchObject({ wins: [], losses: ['c0'] });
  expect(standing(pair.toReversed())).toMatchObject({ wins: ['c0'], losses: [] });
});
