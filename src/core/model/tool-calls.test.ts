// A reply's tool calls are part of the output, wherever an output is rated, accepted or graded.
import { describe, expect, test } from 'vitest';
import { notCarriedOver } from '#core/ci-export/python-criteria';
import { writeCells } from '#core/commands/cells';
import { defaultExpectedColumn } from '#core/commands/criteria';
import { toggleRating } from '#core/commands/testing/at-once';
import { comparableCases } from '#core/evals/comparable';
import { planAcceptance } from '#core/expected/acceptance';
import { expectationsOf } from '#core/expected/expectations';
import { write } from '#core/formats/testing/files';
import { mergeFile } from '#core/raters/merge';
import { planMerge } from '#core/raters/merge-plan';
import { readIncoming } from '#core/raters/read-incoming';
import { withStableIds } from '#core/suite/case-identity';
import { objectionToSuite } from '#core/suite/from-dataset';
import { conversationIn } from './conversation/read';
import { lastReply } from './conversation/reply';
import { Draft } from './draft';
import { assignFailureMode, failureModeOf } from './labels/failure-label';
import { callsBesideText } from './outputs';
import { isRatedBy } from './labels/ratings';
import { atOnce } from './lists/steps';
import { UndoHistory } from './edits/undo';

const source = { kind: 'column', column: 'chat', reply: 'last' };
const replying = (reply, asked = 'Reembolso') =>
  JSON.stringify([
    { role: 'user', content: asked },
    { role: 'assistant', content: 'Hecho', ...reply },
  ]);
const calling = (...names) =>
  replying({ tool_calls: names.map((name) => ({ function: { name, arguments: '{"n":1}' } })) });
const replyIn = (chat) => lastReply(conversationIn(chat));
const judge = { type: 'judge', name: 'J', model: 'm', rubric: 'R', input: 'chat' };

function sheet(chat, configs = [], settings = { outputSource: source }) {
  const models = { m: { provider: 'openai', model: 'small' } };
  return new Draft({
    settings: { name: 'Set', models, ...settings },
    columns: ['tools', 'chat'].map((name, at) => ({ id: name, name, order: `a${at}` })),
    criteria: configs.map((config, at) => ({ id: `r${at}`, order: `a${at}`, config })),
    cases: [{ id: 'k', order: 'a0', cells: { chat }, output: replyIn(chat) }],
  });
}

describe('what was said of an output', () => {
  test.each([
    [['refund'], ['erase']],
    [[], ['erase']],
    [['refund'], []],
  ])('is stale while the calls %j are %j', (before, after) => {
    const draft = sheet(calling(...before));
    const history = new UndoHistory();
    const edit = (text) =>
      history.perform(draft, writeCells(draft, [{ id: 'k', column: 'chat', text }]));
    const said = () => [isRatedBy(draft.case('k'), 'me'), failureModeOf(draft.case('k'))];
    history.perform(draft, toggleRating(draft, ['k'], { id: 'me' }, 'bad'));
    history.perform(draft, { assignments: assignFailureMode(draft.case('k'), 'Hasty') });
    edit(calling(...after));
    expect(said()).toEqual([false, undefined]);
    history.undo(draft);
    expect(said()).toEqual([true, 'Hasty']);
    edit(calling(...after));
    edit(calling(...before));
    expect(said()).toEqual([true, 'Hasty']);
  });

  async function merged(mine, theirs) {
    theirs.apply(toggleRating(theirs, ['k'], { id: 'ana' }, 'good').assignments);
    const file = new File([write('jsonl', { ...theirs.content, viewer: 'ana' })], 'ana.jsonl');
    const incoming = await readIncoming({ file, name: 'Set' });
    const plan = atOnce(planMerge(mine, incoming, { key: [], me: { id: 'me' } }));
    new UndoHistory().perform(mine, atOnce(mergeFile(mine, plan, { all: 'mine' })));
    return isRatedBy(mine.case('k'), 'ana');
  }

  test('is merged as a rating of the calls that its rater saw', async () => {
    const empty = new Draft({ ...sheet(calling()).content, cases: [] });
    expect(await merged(empty, sheet(calling('refund')))).toBe(true);
    expect(await merged(sheet(calling('refund')), sheet(calling('refund')))).toBe(true);
    expect(await merged(sheet(calling('erase')), sheet(calling('refund')))).toBe(false);
  });
});

describe('a last reply', () => {
  const text = { type: 'text', text: 'Hecho' };
  const image = { type: 'image_url', image_url: { url: 'data:,' } };

  test.each([
    [text, { toolUse: { name: 'erase', input: {} } }],
    [text, { type: 'tool-invocation', toolInvocation: { toolName: 'erase' } }],
    [text, { executableCode: { code: 'erase()' } }],
    [image],
  ])('with a part that is not understood is an error: %#', (...content) => {
    expect(replyIn(replying({ content })).error).toContain('cannot be graded');
  });

  test.each([image, { type: 'redacted_thinking', data: 'x' }])('is graded beside $type', (part) => {
    expect(replyIn(replying({ content: [part, text] }))).toEqual({ text: 'Hecho' });
  });

  test.each(['toolCalls', 'invalid_tool_calls'])('has the calls under %s', (key) => {
    const { toolCalls } = replyIn(replying({ [key]: [{ name: 'erase', args: '{' }] }));
    expect(toolCalls).toMatchObject([{ name: 'erase' }]);
  });

  test('keeps its calls beside a text that only looks like calls', () => {
    const output = { ...replyIn(calling('erase')), text: '[{"name":"Ana"}]' };
    expect(callsBesideText(output)).toHaveLength(1);
  });

  test('may differ between two runs, though what it answers may not', () => {
    const run = (chat) => ({ draft: sheet(chat, [judge]), run: { number: 1 } });
    const compared = (chat) => comparableCases([run(calling()), run(chat)]).ids;
    expect(compared(calling('erase'))).toEqual(['k']);
    expect(compared(replying({}, 'Otra cosa'))).toEqual([]);
  });

  test('to another image is another case, wherever it stands in the file', () => {
    const idOf = (url) => {
      const { content } = sheet(replying({}, [{ ...image, image_url: { url } }]));
      return withStableIds({ ...content, hasCaseIds: false }, source).cases[0].id;
    };
    expect(idOf('data:,cat')).not.toBe(idOf('data:,dog'));
  });
});

test('the conversation is never proposed as the column of expected values', () => {
  const { content } = sheet(calling());
  const columns = [{ id: 'chat', name: 'result', order: 'a0' }];
  expect(defaultExpectedColumn(new Draft({ ...content, columns }))).toBeUndefined();
});

test.each([
  [['refund'], '[{"name":"refund","arguments":{"n":1}}]'],
  [[], '[]'],
])('accepting an output with the calls %j expects them, and not its words', (names, text) => {
  const config = { type: 'tool-call', name: 'T', expected: { column: 'tools' } };
  const draft = sheet(calling(...names), [config]);
  expect(planAcceptance(expectationsOf(draft), draft.cases).writes).toMatchObject([{ text }]);
});

test('no export has a judge grade an output without its calls', () => {
  const { content } = sheet(calling('erase'), [{ ...judge, input: 'tools' }], {});
  expect(objectionToSuite(content)).toContain('would lose');
  expect(notCarriedOver(content, {}).join()).toContain('calls beside it');
});
