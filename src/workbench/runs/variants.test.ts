import { expect, test, vi } from 'vitest';
import { writeCells } from '#core/commands/cells';
import { draftOf } from '#core/coverage/testing/draft';
import { fingerprint } from '#core/model/fingerprint';
import { isStale } from '#core/model/labels/ratings';
import { atOnce } from '#core/model/lists/steps';
import { variantsOf } from '#core/model/variants';
import { whyOutdated } from '#core/prompt/origin';
import { addCopy, judgedCount } from '#core/variants/adding';
import { likelyCost } from '#core/variants/cost';
import { measuring } from '#core/variants/figures';
import { finishSteps } from '#workbench/session/steps';
import { jobStore } from '../session/jobs';
import { noticeStore } from '../session/notices';
import { Workbench } from '../session/workbench';
import { openSheet, settle } from '../testing/memory-storage';
import { toolsWith } from '../testing/runs';
import { fillOutputsFromColumn } from './column-outputs';
import { evaluate } from './evaluate';
import { paidCallsFor, paidWorkIn } from './evaluate-scope';
import { runnableVariants, runVariants } from './output-run';
import { unfinishedWork } from './unfinished';
import { deleteIt, keepIn, makeItMain } from './variant-actions';

const network = vi.hoisted(() => ({ chat: undefined }));
vi.mock('./run-services', () => ({
  withBrowserTools: (...all) => toolsWith(network)(...all),
  withOneGrader: (runs) => runs(toolsWith(network), { start() {} }),
}));
vi.mock('#storage/secure-page', () => ({ requireSecurePage() {} }));
vi.mock('#storage/label-first', () => ({ readLabelFirst() {} }));

const right = { expected: { column: 'gold' } };
const judge = { type: 'judge', model: 'judge', rubric: 'It is kind.', input: false };
const spec = (model, price?) => ({ provider: 'openai', model, price });

/** `small` is right about a and b, and `large` about b, c and d. */
async function twoModels(configs = [right], onAsked?) {
  const rows = [...'abcd'].map((q) => ({ q, gold: 'sí' }));
  const { content } = draftOf(['q', 'gold'], rows, configs);
  const models = {
    small: spec('small'),
    large: spec('large', { input: 1000, output: 3000 }),
    judge: spec('judge'),
  };
  const prompt = { model: 'small', messages: [{ role: 'user', content: '{{ q }}' }] };
  const settings = { name: 'Dos', models, prompt };
  const { sheet, storage } = await openSheet({ ...content, settings });
  const small = new Workbench(sheet, { rater: { id: 'me' } });
  const copy = { name: 'large', source: { kind: 'prompt' }, model: 'large' };
  const large = small.of(small.dispatch((draft) => atOnce(addCopy(draft, copy))).variant.id);
  const asked = [];
  network.chat = async ({ model, messages: [{ content }] }) => {
    asked.push(model === 'judge' ? model : `${model} ${content}`);
    onAsked?.(asked);
    const said = { small: 'ab', large: 'bcd' }[model]?.includes(content) ? 'sí' : 'no';
    const text = model === 'judge' ? '{"reason":"ok","pass":true}' : said;
    return { text, model, latencyMs: 5, inputTokens: 10, outputTokens: 2, finishReason: 'stop' };
  };
  const ids = sheet.draft.caseIds;
  const runAll = () => runVariants(runnableVariants(small, 'prompt').map((it) => ({ ...it, ids })));
  const run = (workbench) => runVariants([{ workbench, source: 'prompt', ids }]);
  return { sheet, storage, small, large, asked, runAll, run };
}

const outputs = ({ draft }) => draft.cases.map(({ output }) => output?.text ?? '-').join(' ');
const statuses = ({ draft, verdicts }, criterion = 'k0') =>
  draft.caseIds.map((id) => verdicts.get(criterion, id)?.status[0] ?? '-').join('');
async function figuresOf(workbench) {
  const steps = measuring(workbench, workbench.main.variant);
  const figures = await finishSteps(steps, new AbortController().signal);
  return { ...figures, fixed: [...figures.fixed], broken: [...figures.broken] };
}

test('a run of all variants fills and grades each from its own source, as one undo step', async () => {
  const { small, large, runAll } = await twoModels();
  expect(variantsOf(small.draft.settings).map(({ name }) => name)).toEqual(['small', 'large']);
  await runAll();
  expect([small, large].map(outputs)).toEqual(['sí sí no no', 'no sí sí sí']);
  expect([statuses(small), statuses(large)]).toEqual(['ppff', 'fppp']);
  expect(noticeStore.getState().notice.text).toBe('Made 8 outputs.');
  expect(await figuresOf(large)).toMatchObject({
    pass: 3,
    fail: 1,
    fixed: ['c2', 'c3'],
    broken: ['c0'],
  });
  expect((await figuresOf(large)).usage.cost).toBeCloseTo(0.064);
  makeItMain(large);
  expect(await figuresOf(small)).toMatchObject({ pass: 2, fixed: ['c0'], broken: ['c2', 'c3'] });
  small.undo();
  small.undo();
  expect([small, large].map(outputs)).toEqual(['- - - -', '- - - -']);
  expect(unfinishedWork(small)).toEqual([]);
});

test('one variant runs alone, and a variant that was not run breaks nothing', async () => {
  const { small, large, asked, run } = await twoModels();
  expect(likelyCost(large.draft, 4)).toBeUndefined();
  await run(small);
  expect(asked).toEqual(['small a', 'small b', 'small c', 'small d']);
  expect(await figuresOf(large)).toMatchObject({ pass: 0, fail: 0, graded: 0, broken: [] });
  expect(likelyCost(large.draft, 10)).toBeCloseTo(0.16);
});

test('a cancelled run of all resumes after a reload, and pays for nothing twice', async () => {
  const cancel = ({ length }) => length === 2 && jobStore.getState().jobs[0].cancel();
  const { sheet, storage, large, asked, runAll } = await twoModels([right], cancel);
  await runAll();
  expect(outputs(large)).toBe('- - - -');
  await settle();
  const reloaded = new Workbench(await storage.open(sheet.id), { rater: { id: 'me' } });
  const made = reloaded.draft.cases.filter(({ output }) => output).length;
  const [offer] = unfinishedWork(reloaded);
  expect(offer.text).toContain(`${8 - made} outputs to go in “small”, “large”`);
  await offer.resume();
  expect(asked).toHaveLength(2 + 8 - made);
  expect([statuses(reloaded), statuses(reloaded.of(large.variant))]).toEqual(['ppff', 'fppp']);
  expect(unfinishedWork(reloaded)).toEqual([]);
});

test('a variant that is deleted during the run is paid for no further', async () => {
  const remove = ({ length }) => length === 5 && deleteIt(made.large);
  const made = await twoModels([right], remove);
  await made.runAll();
  expect(made.asked.slice(4)).toEqual(['large a']);
});

test('Evaluate counts the paid calls of every variant, and grades those that it is given', async () => {
  const { small, large, asked, runAll } = await twoModels([judge]);
  await runAll();
  const variants = [small.variant, large.variant];
  expect(paidCallsFor(paidWorkIn(small, { variants }))).toBe(8);
  asked.length = 0;
  await evaluate(small, { variants });
  expect([asked, small.state.dialog.kind]).toEqual([[], 'paid-evaluate']);
  await evaluate(small, { variants: [large.variant], confirmed: true });
  expect(asked).toHaveLength(4);
  await evaluate(small, { variants, confirmed: true });
  expect(asked).toHaveLength(12);
});

test('kept outputs hold their ratings and verdicts through a rerun and a reload', async () => {
  const { sheet, storage, large, asked, run } = await twoModels([right, judge]);
  await run(large);
  const after = { value: 'bad', judged: fingerprint('no'), time: 1 };
  const assignments = [{ to: 'rating', id: 'c0', rater: 'me', after }];
  large.dispatch(() => ({ label: 'rate', assignments }));
  expect(judgedCount(large.draft, large.draft.cases)).toBe(1);
  const { variant } = await keepIn(large);
  large.setSetting('prompt', { ...large.draft.settings.prompt, model: 'small' });
  await run(large);
  expect([outputs(large), judgedCount(large.draft, large.draft.cases)]).toEqual(['sí sí no no', 0]);

  await settle();
  const kept = new Workbench(await storage.open(sheet.id), { rater: { id: 'me' } }).of(variant);
  await kept.sheet.verdictsLoaded;
  const [first] = kept.draft.cases;
  expect([statuses(kept), statuses(kept, 'k1')]).toEqual(['fppp', 'pppp']);
  expect([isStale(first.ratings.me, first), whyOutdated(first, kept.draft)]).toEqual([
    false,
    undefined,
  ]);
  asked.length = 0;
  kept.setSetting('prompt', large.draft.settings.prompt);
  await run(kept);
  await fillOutputsFromColumn(kept, { kind: 'column', column: 'q' });
  expect([asked, outputs(kept)]).toEqual([[], 'no sí sí sí']);
});

const outdated = ({ draft }) => draft.cases.flatMap((it) => (whyOutdated(it, draft) ? it.id : []));
const type = (workbench, id, column, text) =>
  workbench.dispatch((draft) => writeCells(draft, [{ id, column, text }]));

test.each([
  ['the same prompt', '{{ q }}', ['c0', 'c1']],
  ['a reworded prompt', 'Say {{ q }}', ['c0', 'c1']],
  ['a prompt that reads other columns', '{{ gold }} {{ q }}', ['c1', 'c2']],
])('outputs kept under %s go out of date with their case', async (_, content, expected) => {
  const { large, run } = await twoModels();
  await run(large);
  type(large, 'c0', 'q', 'before');
  large.setSetting('prompt', { model: 'large', messages: [{ role: 'user', content }] });
  const kept = await keepIn(large);
  type(large, 'c1', 'q', 'after');
  type(large, 'c2', 'gold', 'no');
  expect(outdated(kept)).toEqual(expected);
});

test('outputs kept from a column stay current when new ones are pasted into it', async () => {
  const { large } = await twoModels();
  await fillOutputsFromColumn(large, { kind: 'column', column: 'gold' });
  const kept = await keepIn(large);
  type(large, 'c0', 'gold', 'newer');
  type(large, 'c1', 'q', 'another question');
  expect(outdated(kept)).toEqual(['c1']);
});

test('a run of all leaves out the kept variant that it is asked from', async () => {
  const { small, large, run } = await twoModels();
  await run(large);
  const runnable = runnableVariants(await keepIn(large), 'prompt');
  expect(runnable.map((it) => it.workbench.variant)).toEqual([small.variant, large.variant]);
});

test('a ninth variant and a name that is taken are refused', async () => {
  const { small } = await twoModels();
  const source = { kind: 'column', column: 'q' };
  const add = (name) => small.dispatch((draft) => atOnce(addCopy(draft, { name, source })));
  expect(add(' LARGE')).toBeUndefined();
  for (const name of '345678') expect(outputs(small.of(add(name).variant.id))).toBe('a b c d');
  expect(runnableVariants(small, 'prompt')).toHaveLength(2);
  expect(await keepIn(small)).toBeUndefined();
  expect(noticeStore.getState().notice.text).toContain('at most 8 variants');
});

test('a judge that is added while one variant runs is not paid for in the next', async () => {
  const after = { id: 'late', order: 'a5', config: { ...judge, name: 'Late' } };
  const add = () => ({ label: 'add', assignments: [{ to: 'criterion', id: 'late', after }] });
  const made = await twoModels([right], ({ length }) => length === 1 && made.small.dispatch(add));
  await made.runAll();
  expect(made.asked).toHaveLength(8);
});

test('in a run of all, the variants answer from one fetch, unless its input is edited', async () => {
  const edit = (draft) => writeCells(draft, [{ id: 'c3', column: 'q', text: 'e' }]);
  const made = await twoModels([right], ({ length }) => length === 5 && made.small.dispatch(edit));
  const request = { url: 'http://search.test/{{ q }}', method: 'GET' };
  const after = { id: 'found', order: 'a5', name: 'found', retrieval: { request, dynamic: true } };
  made.small.dispatch(() => ({
    label: 'add',
    assignments: [{ to: 'column', id: 'found', after }],
  }));
  let count = 0;
  network.http = async () => ({ text: `${++count}`, latencyMs: 1 });
  await made.runAll();
  expect(made.small.draft.cases.map(({ cells }) => cells.found).join()).toBe('1,2,3,5');
});
