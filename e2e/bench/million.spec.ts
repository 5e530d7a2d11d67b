import { expect } from '@playwright/test';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, createReadStream, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import Papa from 'papaparse';
import { commandPath } from '../../src/cli/testing/command';
import { generateCases } from './harness/dataset';
import { test } from './harness/fixtures';
import { chosenRows, Table } from './harness/table';
import { measure, type Cost } from './promptfoo/process';
import { pattern } from './sheet/goldsheet';

const criteria = [
  { name: 'Same', type: 'equals', expected: { column: 'expected' } },
  { name: 'Mentions', type: 'contains', expected: { column: 'keyword' } },
  { name: 'Cites', type: 'regex', pattern },
];
const tickets = generateCases(100_000);
const verdicts = tickets.map(({ answer, expected, keyword }) =>
  [answer === expected, answer.includes(keyword), new RegExp(pattern).test(answer)].join(),
);

/** The tickets over and over, each with a number of its own. */
const ticketAt = (place: number) => ({
  ...tickets[place % tickets.length],
  ticket: `T-${place + 1}`,
});

class Project {
  constructor(
    private readonly folder: string,
    private readonly count: number,
  ) {
    mkdirSync(folder);
    for (const format of ['jsonl', 'csv']) {
      const suite = { version: 1, cases: `cases.${format}`, output: { column: 'answer' } };
      const gate = { minPassRate: 0 };
      writeFileSync(this.path(`${format}.json`), JSON.stringify({ ...suite, criteria, gate }));
    }
    for (let start = 0; start < count; start += 10_000) {
      const some = Array.from({ length: 10_000 }, (_, at) => ticketAt(start + at));
      const lines = some.map((each) => `${JSON.stringify(each)}\n`);
      appendFileSync(this.path('cases.jsonl'), lines.join(''));
      appendFileSync(this.path('cases.csv'), `${Papa.unparse(some, { header: start === 0 })}\r\n`);
    }
  }

  path(name: string): string {
    return join(this.folder, name);
  }

  run(...args: string[]): Cost {
    const { status, stderr, ...cost } = measure(
      process.execPath,
      [commandPath, ...args],
      this.folder,
    );
    expect(status, stderr).toBe(0);
    return cost;
  }

  /** Makes the reports that a row needs, side by side, unless an earlier row left them. */
  async prepare(reports: Record<string, string[]>): Promise<void> {
    const missing = Object.entries(reports).filter(
      ([name]) => !statSync(this.path(name), { throwIfNoEntry: false }),
    );
    const runs = missing.map(([name, flags]) => {
      const args = [commandPath, 'eval', 'jsonl.json', '--report', name, ...flags];
      return once(spawn(process.execPath, args, { cwd: this.folder, stdio: 'ignore' }), 'close');
    });
    for (const [status] of await Promise.all(runs)) expect(status).toBe(0);
  }

  /** Every line that `isCase` must be `isRight` for its place. Gives the other lines. */
  async check(
    name: string,
    isCase: RegExp,
    isRight: (line: string, place: number) => boolean,
  ): Promise<string> {
    let [place, wrong, rest] = [0, '', ''];
    const lines = createInterface({ input: createReadStream(this.path(name)) });
    lines.on('line', (line) => {
      if (!isCase.test(line)) rest += line;
      else if (!isRight(line, place++)) wrong ||= `Case ${place}: ${line}`;
    });
    await once(lines, 'close');
    expect({ cases: place, wrong }).toEqual({ cases: this.count, wrong: '' });
    return rest;
  }

  /** Gives the report less its cases. */
  async checkReport(name: string) {
    const rest = await this.check(name, /^ *\{"id":/, (line, place) => {
      const { output, verdicts: given } = JSON.parse(line.replace(/,$/, ''));
      const passes = criteria.map(({ name }) => given[name].status === 'pass').join();
      const at = place % tickets.length;
      return output === tickets[at].answer && passes === verdicts[at];
    });
    return JSON.parse(rest);
  }
}

interface Row {
  readonly work: string;
  readonly mostMib: number;
  readonly run: (project: Project) => Promise<Cost>;
}

const evalFrom = (format: string): Row['run'] =>
  async function (project) {
    const cost = project.run('eval', `${format}.json`, '--report', `from-${format}.json`);
    await project.checkReport(`from-${format}.json`);
    return cost;
  };

const rows: Record<string, Row> = {
  jsonl: { work: '`eval` from JSONL', mostMib: 400, run: evalFrom('jsonl') },
  csv: { work: '`eval` from CSV', mostMib: 400, run: evalFrom('csv') },
  baseline: {
    work: '`eval` with a baseline',
    mostMib: 800,
    async run(project) {
      await project.prepare({ 'from-jsonl.json': [] });
      // From the other format, so that its ids are checked too.
      const flags = ['--baseline', 'from-jsonl.json', '--report', 'compared.json'];
      const cost = project.run('eval', 'csv.json', ...flags);
      const report = await project.checkReport('compared.json');
      for (const { baseline } of report.criteria)
        expect(baseline).toMatchObject({ fixed: 0, broken: 0 });
      return cost;
    },
  },
  gate: {
    work: '`gate` of two shards',
    mostMib: 400,
    async run(project) {
      await project.prepare({ '1.json': ['--shard', '1/2'], '2.json': ['--shard', '2/2'] });
      const cost = project.run('gate', 'jsonl.json', '1.json', '2.json', '--report', 'joined.json');
      await project.checkReport('joined.json');
      return cost;
    },
  },
  convert: {
    work: '`convert` from CSV to JSONL',
    mostMib: 400,
    async run(project) {
      const cost = project.run('convert', 'cases.csv', '--to', 'jsonl', '-o', 'converted.jsonl');
      await project.check('converted.jsonl', /./, (line, place) =>
        line.startsWith(`{"item":${JSON.stringify(ticketAt(place)).slice(0, -1)},"case_id":"c`),
      );
      return cost;
    },
  },
};

test('a million cases, beside 100,000', async ({ page, folder }) => {
  test.setTimeout(60 * 60_000);
  const small = new Project(join(folder, 'small'), 100_000);
  const large = new Project(join(folder, 'large'), 1_000_000);
  const table = new Table('million');
  for (const [, { work, mostMib, run }] of chosenRows(rows)) {
    const [few, many] = [await run(small), await run(large)];
    const beside = '100,000 cases';
    table.compare({ work: `${work}: time`, ours: many.ms, beside, theirs: few.ms, atMost: 11 });
    const [ours, theirs] = [many, few].map(({ mib }) => `${mib.toFixed(0)} MiB`);
    const holds = many.mib <= mostMib ? 'yes' : '**no**';
    table.add(`${work}: peak memory`, ours, `${beside}: ${theirs}`, '', `≤ ${mostMib} MiB`, holds);
  }
  const [jsonl, csv] = ['jsonl', 'csv'].map((format) =>
    (statSync(large.path(`cases.${format}`)).size / 1e6).toFixed(0),
  );
  await table.publish(
    page,
    `1,000,000 cases (${jsonl} MB as JSONL, ${csv} MB as CSV) and 3 criteria.`,
  );
});
