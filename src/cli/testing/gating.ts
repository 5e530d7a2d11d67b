import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { folderWith, goldsheet } from './command';

export const same = { name: 'Same', type: 'equals', expected: { column: 'wanted' } };

const rows = {
  P: { wanted: 'yes', answer: { text: 'yes' } },
  F: { wanted: 'yes', answer: { text: 'no' } },
  S: { wanted: '', answer: { text: 'yes' } },
  E: { wanted: 'yes', answer: {} },
};

/** A word is a case: its id, then Pass, Fail, Skip or Error, then `!` for must-pass or `h` for holdout. */
export function casesOf(words: string) {
  return words.split(' ').map((word) => {
    const [, id, letter, mark] = /^(.+)([PFSE])([!h]?)$/.exec(word)!;
    const split = mark === 'h' ? 'holdout' : 'dev';
    return { case_id: id, ...rows[letter], case_split: split, case_must_pass: mark === '!' };
  });
}

/** A folder in which to run the command again and again, as its cases and suite change. */
export function project() {
  const folder = folderWith({});
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const write = (name: string, text: string) => writeFileSync(join(folder, name), text);
  const read = (name: string) => readFileSync(join(folder, name), 'utf8');

  function run(command: string, flags: string[] = [], reportName = 'report.json') {
    rmSync(join(folder, reportName), { force: true });
    const result = goldsheet([command, 'suite.json', '--report', reportName, ...flags], folder);
    const report = existsSync(join(folder, reportName)) ? JSON.parse(read(reportName)) : undefined;
    return { ...result, report };
  }
  function set(cases: string | object[], suite: object = {}) {
    const all = typeof cases === 'string' ? casesOf(cases) : cases;
    write('cases.jsonl', all.map((each) => JSON.stringify(each)).join('\n'));
    const output = { column: 'answer', extract: { jsonPath: '$.text' } };
    const usual = { version: 1, cases: 'cases.jsonl', output, criteria: [same] };
    write('suite.json', JSON.stringify({ ...usual, ...suite }));
  }
  return { folder, write, read, run, set };
}
