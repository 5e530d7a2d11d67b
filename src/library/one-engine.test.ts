import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { keepOutputs } from '#core/commands/testing/at-once';
import { makeMain } from '#core/commands/variants';
import { compareRuns } from '#core/evals/compare';
import { gradedDataset } from '#core/evals/figures';
import { resultsIn } from '#core/run/results';
import { mcNemarP } from '#core/stats/mcnemar';
import { suiteFromDataset } from '#core/suite/from-dataset';
import { openSuite } from '#core/suite/open';
import { measuring } from '#core/variants/figures';
import { createServices } from '#providers/services';
import { runInSheet } from '#workbench/runs/sheet-run';
import { finishSteps } from '#workbench/session/steps';
import { openSheet } from '#workbench/testing/memory-storage';
import { jobWith, newRun, toolsWith } from '#workbench/testing/runs';
import { folderWith, startEval } from '../cli/testing/command';
import { serverForTest } from '../cli/testing/suites';
import { evaluate, evaluateSuite, readCases } from './index';

const criteria = [
  { name: 'Right', type: 'equals', expected: { column: 'gold' }, ignoreCase: true },
  { name: 'Sin disculpas', type: 'regex', pattern: 'perdón', negate: true },
  { name: 'Short', type: 'javascript', code: 'return 1 / (1 + output.length)', threshold: 0.1 },
  { name: 'Kind', type: 'judge', model: 'm', rubric: 'It is kind.', input: false },
];

// The server refuses "boom", and as a judge it cannot be read about "???".
const answer = fc.constantFrom(
  'Lima',
  'Lima',
  'lima',
  '東京',
  'perdón, no lo sé',
  '',
  '???',
  'boom',
);
const answers = fc.tuple(answer, answer, answer);
const row = fc.record({
  gold: fc.constantFrom('Lima', 'Lima', '東京', ''),
  isBlank: fc.constantFrom(false, false, false, false, true),
  runs: fc.tuple(answers, answers),
});
// Starting a run costs far more than its cases do, so there are few runs of many cases.
const scenarios = [
  { isRecorded: true, errors: 'block', repeat: 2 },
  { isRecorded: true, errors: 'fail', repeat: 1 },
  { isRecorded: false, errors: 'block', repeat: 1 },
  { isRecorded: false, errors: 'fail', repeat: 3 },
].map((each, seed) => ({ ...each, rows: fc.sample(row, { seed, numRuns: 17 }) }));

const verdictsIn = ({ cases }) =>
  cases.map(({ id, output, verdicts }) => ({ id, output, verdicts }));

test('the sheet, the command and the library agree on verdicts, changes and p', async () => {
  const server = await serverForTest();
  const models = { m: { provider: 'openai-compatible', baseUrl: server.baseUrl, model: 'small' } };
  const seen = new Set();

  async function compare({ rows, repeat, isRecorded, errors }) {
    /** Each of the three gets the same replies, in the same order. */
    function answering(side) {
      const times = new Map();
      server.onChat = ({ prompt, system }) => {
        if (system) return prompt.includes('???') ? 'Hm.' : `{"pass":${!prompt.includes('東京')}}`;
        times.set(prompt, (times.get(prompt) ?? -1) + 1);
        const text = rows[prompt].runs[side][times.get(prompt)];
        return text === 'boom'
          ? { status: 400, body: { error: { message: `No: ${prompt}` } } }
          : text;
      };
    }
    const prompt = { model: 'm', messages: ['{{ question }}'] };
    const output = isRecorded ? { column: 'answer' } : { prompt };
    const setup = { models, output, criteria, repeat, gate: { errors } };
    const [sheets, commands, libraries] = [[], [], []];
    for (const side of [0, 1]) {
      const lines = rows.map(({ gold, isBlank, runs }, at) => ({
        case_id: `c${at}`,
        ...(!(isBlank && at > 0) && { question: String(at), gold, answer: runs[side][0] }),
      }));
      const files = {
        'suite.yaml': JSON.stringify({ version: 1, cases: 'cases.jsonl', ...setup }),
        'cases.jsonl': lines.map((each) => JSON.stringify(each)).join('\n'),
      };
      const folder = folderWith(files);
      const baseline = join(folder, 'baseline.json');
      if (side) writeFileSync(baseline, JSON.stringify(commands[0]));
      answering(side);
      commands.push((await startEval(folder, side ? ['--baseline', baseline] : [])).report);

      answering(side);
      const cases = await readCases(join(folder, 'cases.jsonl'));
      libraries.push(await evaluate({ ...setup, cases, baseline: libraries[0] }));

      answering(side);
      const given = Object.keys(files).map((name) => ({
        name,
        bytes: readFileSync(join(folder, name)),
      }));
      const { sheet, run, execute } = await newRun((await openSuite(given, {})).content, repeat);
      expect(await execute(createServices({ models, secretFor: () => undefined }))).toBe(true);
      sheets.push({ draft: sheet.draft, verdicts: sheet.verdicts, run });
      rmSync(folder, { recursive: true });

      const [command, library] = [commands[side], libraries[side]];
      const inSheet = resultsIn(gradedDataset(sheet)).map(({ id, output, verdicts }) => ({
        id,
        output,
        verdicts: Object.fromEntries(criteria.map(({ name }, at) => [name, verdicts[at]])),
      }));
      expect(inSheet).toEqual(verdictsIn(command));
      expect(verdictsIn(library)).toEqual(verdictsIn(command));
      for (const part of ['criteria', 'gate', 'snapshot'])
        expect(library[part]).toEqual(command[part]);
      if (repeat > 1) {
        const passK = ({ criteria }) => criteria.map((each) => each.passK ?? null);
        expect(passK(run.figures.all)).toEqual(passK(command));
      }
      for (const { verdicts } of inSheet)
        for (const { status } of Object.values(verdicts)) seen.add(status);
    }

    const { summary, changes } = compareRuns(sheets);
    for (const { name, baseline } of commands[1].criteria) {
      const place = summary.rows.findIndex((each) => each.name === name);
      const { fixed, broken } = summary.rows[place];
      expect({ fixed, broken, pValue: mcNemarP(fixed, broken) }).toEqual(baseline);
      const passes = (side, at) => commands[side].cases[at].verdicts[name].status === 'pass';
      const ids = rows.flatMap((_, at) => (passes(0, at) && !passes(1, at) ? `c${at}` : []));
      expect(changes(place, 'broken', 0).map(({ id }) => id)).toEqual(ids);
      if (fixed > 0) seen.add('fixed');
      if (broken > 0) seen.add('broken');
    }
  }

  for (const scenario of scenarios) await compare(scenario);
  expect(seen).toEqual(new Set(['pass', 'fail', 'error', 'skip', 'fixed', 'broken']));
}, 180_000);

test('with variants they agree too, and so does the suite that the sheet exports', async () => {
  const server = await serverForTest();
  const models = { m: { provider: 'openai-compatible', baseUrl: server.baseUrl, model: 'small' } };
  const services = () => createServices({ models, secretFor: () => undefined });
  const better = { name: 'Better', type: 'pairwise', against: '1', model: 'm', rubric: 'Longer.' };
  const setup = {
    models,
    output: { column: 'a' },
    variants: {
      1: { column: 'b' },
      asked: { prompt: { model: 'm', messages: ['{{ question }}'] } },
    },
    criteria: [...criteria, better],
  };
  const seen = new Set();

  /** Each variant's outputs and verdicts, by its name. */
  const inReport = (report) =>
    Object.fromEntries(
      [{ ...report, name: report.outputName ?? 'output' }, ...report.variants].map((each) => [
        each.name,
        verdictsIn(each),
      ]),
    );
  const inSheet = ({ draft, verdicts }) =>
    Object.fromEntries(
      draft.variants.map((own) => [
        draft.settings.variants[own.variant].name,
        resultsIn(gradedDataset({ draft: own, verdicts: verdicts.of(own.variant) })).map(
          ({ id, output, verdicts }) => ({
            id,
            output,
            verdicts: Object.fromEntries(
              setup.criteria.map(({ name }, at) => [name, verdicts[at]]),
            ),
          }),
        ),
      ]),
    );

  const row = fc.tuple(fc.constantFrom('Lima', '東京', ''), answers);
  const refused = ['Lima', ['Lima', 'Lima', 'boom']];
  const rows = [...fc.sample(row, { seed: 1, numRuns: 9 }), refused];
  server.onChat = ({ prompt, system }) => {
    if (system?.includes('compare')) {
      const [first, second] = [...prompt.matchAll(/<(?:first|second)-\w+>\n(.*)/g)].map(
        (it) => it[1],
      );
      return JSON.stringify({ winner: first.length >= second.length ? 'first' : 'second' });
    }
    if (system) return prompt.includes('???') ? 'Hm.' : `{"pass":${!prompt.includes('東京')}}`;
    const text = rows[prompt][1][2];
    return text === 'boom' ? { status: 400, body: { error: { message: `No: ${prompt}` } } } : text;
  };
  // The export refuses a rival that has no output.
  const lines = rows.map(([gold, [a, b]], at) => {
    return { case_id: `c${at}`, a, b: b || 'nada', question: String(at), gold };
  });
  const files = {
    'suite.yaml': JSON.stringify({ version: 1, cases: 'cases.jsonl', ...setup }),
    'cases.jsonl': lines.map((each) => JSON.stringify(each)).join('\n'),
  };
  const folder = folderWith(files);
  const { report } = await startEval(folder);
  const library = await evaluate({
    ...setup,
    cases: await readCases(join(folder, 'cases.jsonl')),
  });
  expect(inReport(library)).toEqual(inReport(report));
  const figures = ({ variants }) => variants.map(({ overall, criteria }) => [overall, criteria]);
  expect(figures(library)).toEqual(figures(report));

  const given = Object.entries(files).map(([name, text]) => ({ name, bytes: Buffer.from(text) }));
  const { sheet } = await openSheet((await openSuite(given, {})).content);
  const ids = sheet.draft.caseIds;
  async function runAll() {
    for (const { variant, settings } of sheet.draft.variants) {
      const store = (edit) => void sheet.dispatch((draft) => draft.editIn(variant, edit));
      const outputs = settings.prompt && { source: 'prompt', ids: () => ids, store };
      await runInSheet(sheet, { variant, ids, outputs }, jobWith(), toolsWith(services()));
    }
  }
  await runAll();
  expect(inSheet(sheet)).toEqual(inReport(report));
  for (const [at, { overall }] of report.variants.entries()) {
    const draft = sheet.draft.variants[at + 1];
    const header = measuring({ draft, verdicts: sheet.verdicts.of(draft.variant) }, 'first');
    const { pass, fail, fixed, broken } = await finishSteps(header, new AbortController().signal);
    const againstOutput = { fixed: fixed.size, broken: broken.size };
    expect(overall).toMatchObject({ pass, fail, againstOutput });
  }

  sheet.dispatch((draft) => draft.editIn('first', (own) => keepOutputs(own, 'Año 0')));
  await runAll();
  for (const [place, outputName] of [undefined, '1', 'asked'].entries()) {
    sheet.dispatch((draft) => draft.editIn(draft.variants[place].variant, makeMain));
    const exported = suiteFromDataset(sheet.draft.main.content);
    writeFileSync(join(folder, 'suite.yaml'), exported.suite);
    writeFileSync(join(folder, 'cases.jsonl'), [...exported.cases].join(''));
    const again = await evaluateSuite(join(folder, 'suite.yaml'));
    expect(again.outputName).toBe(outputName);
    expect(inReport(again)).toEqual(inSheet(sheet));
  }
  rmSync(folder, { recursive: true });

  for (const { verdicts } of report.variants[1].cases)
    seen.add(verdicts.Better.label ?? verdicts.Better.status);
  expect(seen).toEqual(new Set(['win', 'tie', 'loss', 'error']));
}, 180_000);
