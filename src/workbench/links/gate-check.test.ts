import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { addCases } from '#core/commands/cases';
import { writeCells } from '#core/commands/cells';
import { changeSetting } from '#core/commands/settings';
import { checkGate, reviewBaseline, type GateInput } from '#core/folder/gate-check';
import { GateVerdicts } from '#core/folder/gate-verdicts';
import type { IdKind } from '#core/merge/sides';
import type { Assignment } from '#core/model/change';
import type { Case, DatasetContent } from '#core/model/dataset';
import { firstVariant, variantsOf } from '#core/model/variants';
import { readBaseline } from '#core/report/read-report';
import { loadSuite } from '#node/load-suite';
import { packVerdicts, unpackVerdicts } from '#storage/packing/packed-verdicts';
import { evaluate } from '../../cli/gating/eval';
import { folderWith } from '../../cli/testing/command';
import { runInSheet } from '../runs/sheet-run';
import type { Sheet } from '../session/sheet';
import { openSheet } from '../testing/memory-storage';
import { jobWith, newRun, toolsWith } from '../testing/runs';

type Row = Record<string, string>;

const rows: Row[] = [
  { q: 'Peru?', gold: 'Lima', answer: 'Lima', old: 'Cusco' },
  { q: '日本?', gold: '東京', answer: '東京', old: '京都', case_split: 'holdout' },
  { q: 'Australia?', gold: 'Canberra', answer: 'Sydney', old: 'Canberra' },
];
const right = { name: 'Right', type: 'equals', expected: { column: 'gold' } };
const recorded = {
  version: 1,
  name: 'Capitals',
  cases: 'cases.jsonl',
  output: { column: 'answer' },
  criteria: [right],
};
const codes = { passed: 0, failed: 1, blocked: 2, unknown: undefined };

/** A suite on disk, for the command, and the same as a sheet with ids of its own. */
function repository(ids: IdKind, reshape = (content: DatasetContent) => content) {
  const folder = folderWith({});
  const [suitePath, baselinePath, reportPath] = ['suite.json', 'baseline.json', 'report.json'].map(
    (name) => join(folder, name),
  ) as [string, string, string];
  const silenced = [process.stdout, process.stderr].map((stream) =>
    vi.spyOn(stream, 'write').mockReturnValue(true),
  );
  onTestFinished(() => {
    for (const spy of silenced) spy.mockRestore();
    rmSync(folder, { recursive: true });
  });
  let baseline: GateInput['baseline'];
  return {
    async open(cases: Row[], changes = {}) {
      const named = cases.map((row) =>
        ids === 'cells' ? row : { [ids]: `is-${row.gold}`, ...row },
      );
      writeFileSync(
        join(folder, 'cases.jsonl'),
        named.map((row) => `${JSON.stringify(row)}\n`).join(''),
      );
      writeFileSync(suitePath, JSON.stringify({ ...recorded, ...changes }));
      const { dataset } = await loadSuite(suitePath, () => {});
      const own = dataset.cases.map((each, at) =>
        ids === 'case_id' ? each : { ...each, id: `sheet-${at}` },
      );
      return (await openSheet(reshape({ ...dataset, cases: own }))).sheet;
    },
    check: (sheet: Sheet, run?: DatasetContent) => checkGate({ sheet, ids, baseline, run }),
    review: (sheet: Sheet, run?: DatasetContent) => reviewBaseline({ sheet, ids, baseline, run }),
    accept(report = '') {
      writeFileSync(baselinePath, report);
      baseline = readBaseline(report, 'baseline.json');
    },
    async command() {
      const options = {
        cache: false,
        variants: false,
        report: reportPath,
        baseline: baseline && baselinePath,
      };
      const code = await evaluate(suitePath, options);
      return { code, report: readFileSync(reportPath, 'utf8') };
    },
  };
}

async function graded(opened: Sheet | Promise<Sheet>, only: (each: Case) => boolean = () => true) {
  const sheet = await opened;
  const { variant, cases } = sheet.draft.main;
  await runInSheet(
    sheet,
    { variant, ids: cases.filter(only).map(({ id }) => id) },
    jobWith(),
    toolsWith(),
  );
  return sheet;
}

/** The suite's `output` is the sheet's second variant. */
function withMainSecond(content: DatasetContent): DatasetContent {
  const [main, other] = variantsOf(content.settings);
  const swapped = ({ others, ...rest }, fields: string[]) => {
    const pick = (from) => Object.fromEntries(fields.map((field) => [field, from[field]]));
    return { ...rest, ...pick(others[other!.id]), others: { [other!.id]: pick(rest) } };
  };
  const variants = {
    [firstVariant]: { ...main!, name: other!.name },
    [other!.id]: { ...other!, name: main!.name },
  };
  return {
    ...content,
    settings: {
      ...swapped(content.settings as never, ['outputSource']),
      variants,
      mainVariant: other!.id,
    },
    cases: content.cases.map((each) => swapped(each as never, ['output'])),
  } as DatasetContent;
}

const withVariant = { outputName: 'new', variants: { old: { column: 'old' } } };

describe.each([
  ['case_id', {}, undefined],
  ['id', {}, undefined],
  ['cells', { repeat: 2 }, undefined],
  ['cells', withVariant, withMainSecond],
] as const)('with ids from %s and %j', (ids, suite, reshape) => {
  test('the sheet agrees with the command, and accepts the report that it writes', async () => {
    const repo = repository(ids, reshape);
    async function agreed(cases: Row[], changes = {}) {
      const sheet = await graded(repo.open(cases, { ...suite, ...changes }));
      sheet.dispatch((draft) => addCases(draft, [{ cells: {} }]));
      const [check, { code, report }] = [repo.check(sheet), await repo.command()];
      expect([codes[check.outcome], check.reasons]).toEqual([
        code,
        JSON.parse(report).gate.reasons,
      ]);
      return { check, report, review: repo.review(sheet), sheet };
    }
    const first = await agreed(rows);
    expect(first.check.outcome).toBe('failed');
    expect(first.review.report).toBe(first.report);
    repo.accept(first.review.report);
    expect((await agreed(rows)).check.outcome).toBe('passed');

    const changed = [
      { ...rows[0], answer: 'Quito' },
      { ...rows[2], answer: 'Canberra' },
    ] as Row[];
    const { check, review, sheet } = await agreed(changed);
    expect(check.outcome).toBe('failed');
    expect(review.changes).toEqual(check.changes);
    expect(check.changes).toMatchObject({
      broken: {
        count: 2,
        ids: [sheet.draft.caseIds[0]],
        first: [
          { id: undefined, text: '東京' },
          { text: 'Peru?', criteria: ['Right'] },
        ],
      },
      fixed: { count: 1, ids: [sheet.draft.caseIds[1]] },
    });
    expect((await agreed(changed, { gate: { maxBroken: 2 } })).check.outcome).toBe('passed');

    const criteria = [
      { ...right, ignoreCase: true },
      { name: 'Short', type: 'length', max: 6 },
    ];
    const other = await agreed(changed, { criteria });
    expect(other.check.outcome).toBe('blocked');
    expect(other.review.criteria).toEqual([
      '“Right” has another rule: 2 of 3 passed, and 1 of 2 pass now.',
      '“Short” is new: 1 of 2 pass.',
    ]);
    repo.accept(other.review.report);
    expect((await agreed(changed, { criteria })).check.outcome).toBe('passed');
  });
});

test('an ungraded holdout or an edited case leaves the gate unknown, and nothing to accept', async () => {
  const repo = repository('id');
  const sheet = await graded(
    repo.open(rows, { gate: { minPassRate: 0 } }),
    (each) => !each.holdout,
  );
  const gaps = [{ lacks: 'verdicts', variant: firstVariant, count: 1, held: 1 }];
  expect(repo.check(sheet)).toMatchObject({ outcome: 'unknown', gaps });
  expect(repo.review(sheet)).toEqual({ objections: [], gaps });
  expect(repo.check(await graded(sheet)).outcome).toBe('passed');
  const column = sheet.draft.columnNamed('gold')!.id;
  sheet.dispatch((draft) => writeCells(draft, [{ id: 'sheet-0', column, text: 'Quito' }]));
  expect(repo.check(sheet)).toMatchObject({ outcome: 'unknown', gaps: [{ count: 1, held: 0 }] });
});

test('errors are not accepted even where they count as failures, and a low rate is said to stay', async () => {
  const repo = repository('id');
  const output = { column: 'answer', extract: { jsonPath: '$.text' } };
  const broken = await graded(repo.open(rows, { output, gate: { errors: 'fail' } }));
  expect(codes[repo.check(broken).outcome]).toBe((await repo.command()).code);
  expect(repo.review(broken)).toEqual({
    objections: [expect.stringContaining('3 cases could not be graded')],
  });
  const low = await graded(repo.open(rows, { gate: { minPassRate: 0.9 } }));
  expect(repo.review(low).stillFails).toEqual([
    expect.stringContaining('below the minimum of 90%'),
  ]);
});

describe('with outputs from a prompt', () => {
  const prompted = {
    models: {
      local: { provider: 'openai-compatible', baseUrl: 'http://127.0.0.1:9/v1', model: 'small' },
    },
    output: { prompt: { model: 'local', messages: ['{{ gold }}'] } },
  };
  const echo = {
    chat: async ({ messages }) => ({ text: messages.at(-1).content, model: 'small', latencyMs: 1 }),
  };
  async function make(sheet: Sheet, services = echo) {
    const ids = sheet.draft.caseIds;
    const outputs = {
      source: 'prompt',
      ids: () => ids,
      store: (edit) => sheet.applyWithoutUndo(edit),
    } as const;
    await runInSheet(sheet, { ids, outputs }, jobWith(), toolsWith(services));
  }
  const editPrompt = (sheet: Sheet) =>
    sheet.dispatch((draft) =>
      changeSetting(draft, 'prompt', { ...draft.settings.prompt!, system: 'Be brief.' }),
    );

  test('verdicts on outputs that are out of date are no pass', async () => {
    const repo = repository('id');
    const sheet = await repo.open(rows, prompted);
    expect(repo.check(sheet).gaps).toMatchObject([{ lacks: 'outputs', count: 3 }]);
    await make(sheet);
    expect(repo.check(sheet).outcome).toBe('passed');
    editPrompt(sheet);
    expect(repo.check(sheet).gaps).toMatchObject([{ lacks: 'outputs', count: 3 }]);
    await make(sheet);
    const local = { ...sheet.draft.settings.models!.local!, model: 'large' };
    sheet.dispatch((draft) => changeSetting(draft, 'models', { local }));
    expect(repo.check(sheet).gaps).toMatchObject([{ lacks: 'outputs', count: 3 }]);
  });

  test('repeats are taken from a run of an eval, for as long as it is of this sheet', async () => {
    const repo = repository('id');
    const sheet = await repo.open(rows, { ...prompted, repeat: 2 });
    await make(sheet);
    expect(repo.check(sheet).gaps).toMatchObject([{ lacks: 'repeats', count: 3 }]);
    const { sheet: ran, execute } = await newRun(sheet.draft.content, 2);
    let calls = 0;
    await execute({
      chat: async (request) => (++calls === 4 ? { text: 'No', latencyMs: 1 } : echo.chat(request)),
    });
    const run = ran.draft.content;
    expect(repo.check(sheet, run).reasons).toEqual([expect.stringContaining('1 case failed')]);
    expect(readBaseline(repo.review(sheet, run).report!, '').repeat).toBe(2);
    // Two cases that passed in the run now fail in the sheet.
    await make(sheet, { chat: async () => ({ text: 'No', model: 'small', latencyMs: 1 }) });
    expect(repo.check(sheet, run).gaps).toMatchObject([{ lacks: 'repeats', count: 2 }]);
    await make(sheet);
    expect(repo.check(sheet, run).outcome).toBe('failed');
    editPrompt(sheet);
    expect(repo.check(sheet, run).outcome).toBe('unknown');
  });
});

test('a judge’s verdicts are told apart once its model name stands for another model', async () => {
  const local = {
    provider: 'openai-compatible',
    baseUrl: 'http://127.0.0.1:9/v1',
    model: 'small',
  } as const;
  const criteria = [{ name: 'Polite', type: 'judge', model: 'local', rubric: 'It is polite.' }];
  const sheet = await repository('id').open(rows, { models: { local }, criteria });
  const recording = vi.spyOn(sheet, 'recordVerdicts');
  const chat = async () => ({ text: '{"reason":"","pass":true}', latencyMs: 1 }) as never;
  await runInSheet(sheet, { ids: sheet.draft.caseIds }, jobWith(), toolsWith({ chat }));
  const stored = unpackVerdicts(packVerdicts(recording.mock.calls[0]![0]));
  const { id, config } = sheet.draft.criteria[0]!;
  const verdicts = new GateVerdicts(sheet.draft);
  function passesWith(model: string, rubric: string) {
    const edits = [
      model === sheet.draft.settings.models?.local?.model
        ? undefined
        : sheet.dispatch((draft) => changeSetting(draft, 'models', { local: { ...local, model } })),
      sheet.dispatch((draft) => {
        const [before, after] = [draft.criterion(id)!.config, { ...config, rubric }];
        const assignment = { to: 'criterionField', id, field: 'config', before, after };
        return { label: 'edit', assignments: [assignment as Assignment] };
      }),
    ];
    verdicts.follow(edits.flatMap((edit) => edit?.assignments ?? []));
    if (verdicts.seen < 1) verdicts.add(1, stored);
    return verdicts.book.tally(id).pass;
  }
  expect(passesWith('small', 'It is polite.')).toBe(stored.caseIds.length);
  expect(passesWith('large', 'It is kind.')).toBe(0);
  // Only the rubric goes back, as on a change of branch.
  expect(passesWith('large', 'It is polite.')).toBe(0);
  expect(passesWith('small', 'It is polite.')).toBe(stored.caseIds.length);
});
