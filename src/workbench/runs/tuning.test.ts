import fc from 'fast-check';
import { expect, test } from 'vitest';
import { answerCases } from '#core/commands/answers';
import { writeCells } from '#core/commands/cells';
import { saveCriterion } from '#core/commands/criteria';
import { markDue } from '#core/commands/marks';
import { assignOutput } from '#core/commands/outputs';
import { assignRating } from '#core/commands/ratings';
import { changeSetting } from '#core/commands/settings';
import { keepOutputs, markCases, saveQuestion } from '#core/commands/testing/at-once';
import { addVariant } from '#core/commands/variants';
import { draftOf } from '#core/coverage/testing/draft';
import { VerdictBook } from '#core/grading/verdicts/verdict-book';
import { Draft } from '#core/model/draft';
import { settle as settleCase } from '#core/raters/agreement';
import { addExample, editRubric, goBackTo, measureBy, removeExample } from '#core/tuning/commands';
import { correctionOf } from '#core/tuning/correction';
import { figuresOf, flipsIn } from '#core/tuning/figures';
import { proposeRubric } from '#core/tuning/proposal';
import { Study } from '#core/tuning/study';
import { openSheet, settle } from '../testing/memory-storage';
import { jobWith, toolsWith } from '../testing/runs';
import { gradeLabelled } from './grade-labelled';
import { runInSheet } from './sheet-run';

const judge = { type: 'judge', model: 'm', rubric: 'Reject: rude' };
const ana = { id: 'ana' };
const models = { m: { provider: 'openai-compatible', baseUrl: 'http://model.test', model: 'm' } };

function studyOf({ draft, verdicts }) {
  const study = new Study(draft, verdicts, draft.criteria[0]);
  Array.from(study.read());
  return study;
}

/** Each row is an output, its rating, and whether it is in the holdout. */
async function bench(rows) {
  const cells = rows.map(([output], at) => ({ question: `¿pregunta ${at}?`, output }));
  const { content } = draftOf(['question'], cells, [judge]);
  const { sheet, storage } = await openSheet({ ...content, settings: { name: 'T', models } });
  const edit = (command, variant?) =>
    sheet.dispatch((draft) => (variant ? draft.editIn(variant, command) : command(draft)));
  const change = (at, assign, variant?) =>
    edit((draft) => ({ label: '', assignments: assign(draft.case(`c${at}`)) }), variant);
  const rate = (at, value, variant?, rater = ana) =>
    change(at, (it) => assignRating(it, rater, { value, feedback: `porque ${at}.` }), variant);
  rows.forEach(([, value, isHeld], at) => {
    if (value) rate(at, value);
    if (isHeld) edit((draft) => markCases(draft, [`c${at}`], 'holdout', true));
  });
  const sent = [];
  /** As a judge, it fails an output that holds a word after “Reject:”. */
  async function chat({ system, messages: [{ content: prompt }] }) {
    sent.push(prompt);
    const words = /Reject: (.*)/.exec(prompt)[1].split(' ');
    const output = prompt.slice(prompt.lastIndexOf('<output-'));
    const reply = system.includes('Rewrite')
      ? { rubric: 'Reject: rude wrong' }
      : { pass: !words.some((word) => output.includes(word)) };
    return { text: JSON.stringify({ reason: 'r', ...reply }), finishReason: 'stop' };
  }
  const grade = (config = sheet.draft.criteria[0].config) => {
    const version = { ...sheet.draft.criteria[0], config };
    const due = studyOf(sheet).toGrade(config);
    return gradeLabelled(sheet, version, due, jobWith(), toolsWith({ chat }));
  };
  const rerun = (at, text, variant?) => change(at, (it) => assignOutput(it, { text }), variant);
  const reload = async () => {
    await sheet.whenSaved(jobWith().signal);
    const again = await storage.open(sheet.id);
    await again.verdictsLoaded;
    await settle();
    return again;
  };
  return { sheet, edit, rate, rerun, grade, reload, chat, sent };
}

const rows = [
  ['fine', 'good'],
  ['rude', 'bad'],
  ['wrong', 'bad'],
  ['not wrong', 'good'],
  ['fine too', 'good', true],
  ['wrong too', 'bad', true],
];

/** For each version: good outputs passed, and bad ones failed. */
function evidence(sheet, split = 'dev') {
  const study = studyOf(sheet);
  return study.trials.map((trial) => {
    const { good, bad } = figuresOf(study, trial, split);
    return `${good.count}/${good.of} ${bad.count}/${bad.of}`;
  });
}

test('each version keeps its evidence through a rerun, reloads and a backup', async () => {
  const { sheet, edit, grade, rerun, reload, sent } = await bench(rows);
  await grade();
  edit((it) => saveCriterion(it, { name: 'k0', ...judge, rubric: 'Reject: rude wrong' }, 'k0'));
  rerun(2, 'mended');
  expect(evidence(sheet)).toEqual(['2/2 1/2', '0/0 0/0']);
  await grade();
  const study = studyOf(sheet);
  expect(flipsIn(study, study.trials, 'dev')).toEqual({ fixed: [2], broken: [3] });
  expect(figuresOf(study, study.current, 'dev').kappa).toBeCloseTo(0.5);
  // The kept output's verdict is not the present one's.
  expect(sheet.verdicts.get('k0', 'c2')).toBeUndefined();

  const draft = new Draft(JSON.parse(JSON.stringify(sheet.draft.content)));
  const restored = { draft, verdicts: new VerdictBook(draft) };
  for (const batch of sheet.verdicts.asBatches()) restored.verdicts.recall(batch);
  sheet.close();
  (await reload()).close();
  const reopened = await reload();
  for (const each of [restored, reopened]) {
    expect(evidence(each)).toEqual(['2/2 1/2', '1/2 2/2']);
    expect(evidence(each, 'holdout')).toEqual(['1/1 0/1', '1/1 1/1']);
  }
  reopened.dispatch((it) => goBackTo(it, 'k0', study.trials[0]));
  expect(reopened.verdicts.get('k0', 'c3').status).toBe('pass');
  expect(studyOf(reopened).trials).toHaveLength(2);
  expect(sent).toHaveLength(12);
});

test('an example reaches the judge, counts in no version, and leaves with its case', async () => {
  const { sheet, edit, grade, sent } = await bench(rows);
  await grade();
  const { labels } = studyOf(sheet);
  expect(() => edit((it) => addExample(it, 'k0', labels[5]))).toThrow('The holdout has');
  edit((it) => addExample(it, 'k0', labels[2]));
  await grade();
  expect(sent).toHaveLength(11);
  expect(sent.at(-1)).toMatch(/does not meet the rubric:.*¿pregunta 2\?.*wrong.*porque 2/s);
  expect(evidence(sheet)).toEqual(['2/2 1/1', '2/2 1/1']);
  expect(studyOf(sheet).judged).toMatchObject({ pass: 2, fail: 1 });
  expect(studyOf(sheet).unjudged).toEqual([]);
  edit((it) => removeExample(it, 'k0', it.criteria[0].config.examples[0]));
  expect(studyOf(sheet).trials.map(({ outcomes }) => outcomes[2])).toMatchObject([
    { status: 'pass' },
    'example',
  ]);
  sheet.undo();

  const taught = sheet.draft.criteria[0].config;
  edit((it) => markCases(it, ['c2'], 'holdout', true));
  expect(sheet.draft.criteria[0].config.examples).toBeUndefined();
  edit((it) => goBackTo(it, 'k0', { number: 2, config: taught }));
  expect(sheet.draft.criteria[0].config.examples).toBeUndefined();
  await expect(grade(taught)).rejects.toThrow('now in the holdout');
  expect(sent).toHaveLength(11);
});

test('a proposal is sent the dev disagreements, and nothing that the holdout has', async () => {
  const long = (at) => `the wrong answer, told at some length, number ${at}.`;
  const row = fc.tuple(fc.nat(5).map(long), fc.constant('bad'), fc.boolean());
  const holdsBack = async (given, moved) => {
    const { sheet, edit, grade, chat, sent } = await bench([['wrong', 'bad'], ...given]);
    await grade();
    const study = studyOf(sheet);
    edit((it) => markCases(it, [`c${1 + (moved % given.length)}`], 'holdout', true));
    expect((await proposeRubric(study, { chat })).rubric).toBe('Reject: rude wrong');
    const held = sheet.draft.cases.filter((it) => it.holdout).map((it) => it.output.text);
    sheet.draft.cases.forEach(({ cells, output }, at) => {
      for (const text of [cells.question, output.text, `porque ${at}.`])
        expect(sent.at(-1).includes(text)).toBe(!held.includes(output.text));
    });
  };
  const property = fc.asyncProperty(fc.array(row, { minLength: 1 }), fc.nat(), holdsBack);
  await fc.assert(property, { seed: 1, numRuns: 15 });
});

test('labels outlast any reruns in any variant, and a copy counts once', async () => {
  const step = fc.tuple(fc.nat(1), fc.nat(1), fc.nat(3), fc.constantFrom('good', 'bad', ''));
  const outlasts = async (steps) => {
    const { sheet, edit, rate, rerun } = await bench([['a'], ['b']]);
    const variants = [undefined, edit((it) => addVariant(it, 'B')).variant.id];
    const said = new Map();
    for (const [at, side, number, value] of steps) {
      const text = `salida ${side}.${number}`;
      rerun(at, text, variants[side]);
      if (value) rate(at, value, variants[side]);
      if (value) said.set(`c${at} ${text}`, value === 'good');
    }
    edit((it) => keepOutputs(it, 'Kept'));
    const labels = studyOf(sheet).labels.map(({ subject, shouldPass }) => [
      `${subject.id} ${subject.output.text}`,
      shouldPass,
    ]);
    expect(labels.sort()).toEqual([...said].sort());
  };
  await fc.assert(fc.asyncProperty(fc.array(step, { size: 'medium', maxLength: 25 }), outlasts), {
    seed: 1,
    numRuns: 60,
  });
});

test('labels outlast a run of another prompt, unless the case was edited before it', async () => {
  const { sheet, edit, rate } = await bench([['a'], ['b'], ['c']]);
  const ids = sheet.draft.caseIds;
  const chat = async ({ messages: [{ content }] }) => ({ text: content, finishReason: 'stop' });
  const runPrompt = (content) => {
    edit((it) =>
      changeSetting(it, 'prompt', { model: 'm', messages: [{ role: 'user', content }] }),
    );
    edit((it) => markDue(it, ids, 'outputDue', 'prompt'));
    const outputs = { source: 'prompt', ids: () => ids, store: (it) => sheet.applyWithoutUndo(it) };
    return runInSheet(sheet, { ids, outputs, criterionIds: [] }, jobWith(), toolsWith({ chat }));
  };
  edit((it) => changeSetting(it, 'outputSource', { kind: 'prompt' }));
  await runPrompt('old {{ question }}');
  for (const at of [0, 1, 2]) rate(at, 'bad');
  edit((it) => writeCells(it, [{ id: 'c1', column: 'question', text: 'otra' }]));
  await runPrompt('new {{ question }}');
  expect(sheet.draft.case('c0').output.text).toBe('new ¿pregunta 0?');
  const texts = studyOf(sheet).labels.map(({ subject }) => subject.output.text);
  expect(texts).toEqual(['old ¿pregunta 0?', 'old ¿pregunta 2?']);
});

test('a kept output whose input is edited, and an even split, are left out', async () => {
  const { sheet, edit, rate, rerun } = await bench(rows);
  rerun(1, 'kind');
  edit((it) => writeCells(it, [{ id: 'c1', column: 'question', text: 'otra' }]));
  rate(0, 'bad', undefined, { id: 'bo' });
  expect(studyOf(sheet).gaps).toMatchObject({ edited: ['c1'], split: ['c0'] });
  expect(studyOf(sheet).labels).toHaveLength(4);
  rate(0, 'good', undefined, { id: 'cy' });
  edit((it) => settleCase(it, 'c0', ana, 'bad'));
  expect(studyOf(sheet).labels[0]).toMatchObject({ subject: { id: 'c0' }, shouldPass: false });
});

test('a judge is measured against its own question, through a rerun and a rename', async () => {
  const { sheet, edit, grade, rerun } = await bench(rows);
  const asked = { name: 'Tono', about: 'output', kind: 'choice', options: ['amable', 'seco'] };
  const { question } = edit((it) => saveQuestion(it, asked));
  edit((it) => answerCases(it, ['c0', 'c2', 'c3'], question, ana, 'amable'));
  edit((it) => answerCases(it, ['c1'], question, ana, 'seco'));
  edit((it) => measureBy(it, 'k0', { question: question.id, anyOf: ['amable'] }));
  rerun(2, 'mended');
  await grade();
  expect(evidence(sheet)).toEqual(['3/3 1/1']);
  const renamed = new Map([['amable', 'cortés']]);
  edit((it) =>
    saveQuestion(it, { ...asked, options: ['cortés', 'seco'] }, question.id, { renamed }),
  );
  expect(evidence(sheet)).toEqual(['3/3 1/1']);
});

test('the corrected rate takes its errors from the holdout, or says what it lacks', async () => {
  const many = (count, text, ...rest) =>
    Array.from({ length: count }, (_, at) => [`${text} ${at}`, ...rest]);
  const { sheet, edit, grade, chat } = await bench([
    ...many(20, 'fine', 'good', true),
    ...many(15, 'rude', 'bad', true),
    ...many(5, 'wrong', 'bad', true),
    ...many(7, 'new'),
    ...many(3, 'new and rude'),
  ]);
  expect(correctionOf(studyOf(sheet))).toContain('and has 0 and 0');
  await grade();
  expect(correctionOf(studyOf(sheet))).toBe('10 dev outputs have no verdict yet.');
  const evaluate = () =>
    runInSheet(sheet, { ids: sheet.draft.caseIds }, jobWith(), toolsWith({ chat }));
  await evaluate();
  expect(correctionOf(studyOf(sheet))).toMatchObject({
    rate: expect.closeTo(0.6),
    labels: 'holdout',
  });
  const flaky = { ...studyOf(sheet), judged: { pass: 7, fail: 1, error: 2 } };
  expect(correctionOf(flaky)).toContain('over a tenth');
  edit((it) => editRubric(it, 'k0', 'Reject: nothing'));
  await evaluate();
  expect(correctionOf(studyOf(sheet))).toContain('better than chance');
});

test('no undo and no form that was left open brings back an example from the holdout', async () => {
  const { sheet, edit } = await bench(rows);
  const examples = () => sheet.draft.criteria[0].config.examples;
  edit((it) => addExample(it, 'k0', studyOf(sheet).labels[2]));
  const taught = sheet.draft.criteria[0].config;
  edit((it) => removeExample(it, 'k0', examples()[0]));
  // As another tab's edit, it is not on this one's undo stack.
  sheet.applyWithoutUndo((it) => markCases(it, ['c2'], 'holdout', true));
  sheet.undo();
  expect(examples()).toBeUndefined();
  edit((it) => saveCriterion(it, taught, 'k0'));
  expect(examples()).toBeUndefined();
  edit((it) => saveCriterion(it, { ...taught, name: 'Copy' }));
  expect(sheet.draft.criteria[1].config.examples).toBeUndefined();

  edit((it) => markCases(it, ['c2'], 'holdout', false));
  sheet.applyWithoutUndo((it) => saveCriterion(it, taught, 'k0'));
  expect(examples()).toHaveLength(1);
  sheet.undo();
  expect(examples()).toBeUndefined();
});

test('a negated judge is told what meets its rubric, not what passes', async () => {
  const { sheet, edit, grade, chat, sent } = await bench([['fine', 'good']]);
  edit((it) => saveCriterion(it, { name: 'k0', ...judge, negate: true }, 'k0'));
  await grade();
  await proposeRubric(studyOf(sheet), { chat });
  expect(sent.at(-1)).toContain('Case 1 should not meet the rubric');
  edit((it) => addExample(it, 'k0', studyOf(sheet).labels[0]));
  expect(sheet.draft.criteria[0].config.examples).toMatchObject([{ pass: false }]);
});

test('a holdout case’s earlier output is held back too', async () => {
  const text = 'the wrong answer, told at some length';
  const { sheet, grade, rerun, chat } = await bench([
    [text, 'bad'],
    [text, 'bad', true],
  ]);
  rerun(1, 'mended');
  await grade();
  await expect(proposeRubric(studyOf(sheet), { chat })).rejects.toThrow('also in the holdout');
});
