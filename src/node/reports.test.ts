import { appendFileSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { readReport } from '#core/report/read-report';
import { longListsIn } from './json-outline';
import { openFile } from './open-file';
import { withReports } from './reports';

const folder = mkdtempSync(join(tmpdir(), 'goldsheet-'));
afterAll(() => rmSync(folder, { recursive: true }));
const path = join(folder, 'report.json');

const outputs = ['"cases":[', '\\', '\\"}],{', '東京 🐧', ''];
const cases = outputs.map((output, at) => ({
  id: `c${at}`,
  output,
  verdicts: { cases: { status: at % 2 ? 'pass' : 'fail', score: at / 7, reason: output } },
}));
const report = {
  version: 1,
  snapshot: '',
  only: { cases: ['c1'] },
  shard: { index: 1, count: 2, source: '', judgeReplies: [{ latencyMs: 3 }, {}] },
  split: 'dev',
  gate: { passed: true, reasons: [] },
  criteria: [{ name: 'cases', flaky: ['c1', 'c2'] }],
  cases,
  variants: [
    { name: 'old', cases: cases.toReversed() },
    { name: 'none', cases: [] },
  ],
};

const contentOf = ({ only, shard, cases, variants }) => ({
  only,
  replies: [...(shard?.judgeReplies ?? [])],
  cases: [cases, ...(variants ?? []).map((each) => each.cases)].map((each) => [...each]),
});
const whole = (text) => contentOf(readReport(text, path));
function inParts(text) {
  writeFileSync(path, text);
  return withReports([path], ([read]) => contentOf(read));
}
function outcomeOf(read, text) {
  try {
    return read(text);
  } catch (error) {
    return error.message;
  }
}

const compact = JSON.stringify(report);
test.each([
  ['on one line', compact],
  ['indented', JSON.stringify(report, null, '\t').replaceAll('\n', '\r\n').replace('[]', '[ ]')],
  ['with its cases first', JSON.stringify(Object.fromEntries(Object.entries(report).reverse()))],
  ['with an escape in a key', compact.replaceAll('"cases":[{', '"c\\u0061ses" :[{')],
  ['with its cases twice', `{"cases":[0,1],${compact.slice(1)}`],
])('a report %s is read as it is whole', (_, text) => {
  expect(inParts(`\uFEFF${text}`)).toEqual(whole(text));
});

test('an escape that ends a part of the file is followed', () => {
  for (const shift of ['', 'x']) {
    writeFileSync(path, JSON.stringify({ name: shift + '"'.repeat(2 ** 19), cases }));
    const file = openFile(path);
    const lists = longListsIn(file, () => true);
    file.close();
    expect(lists.map(({ path, bounds }) => [path, bounds.length])).toEqual([[['cases'], 6]]);
  }
});

test('a report that is written to while it is in use is refused', () => {
  writeFileSync(path, compact);
  const use = () => appendFileSync(path, ' ');
  expect(() => withReports([path], use)).toThrow('changed while it was read');
});

test('a report that lacks a character or its end gets the words that it gets whole', () => {
  const letters = [...compact];
  for (let at = 0; at < letters.length; at += 11) {
    for (const text of [letters.toSpliced(at, 1).join(''), letters.slice(0, at).join('')])
      expect(outcomeOf(inParts, text)).toEqual(outcomeOf(whole, text));
  }
});

test('a case that is not UTF-8 is refused', () => {
  expect(() => inParts(Buffer.from(compact.replace('c3', 'cé'), 'latin1'))).toThrow('not UTF-8');
});

test('a large report that is cut off is refused with its place', () => {
  const cut = compact.indexOf('東京');
  writeFileSync(path, Buffer.alloc(2 ** 26, ' '));
  appendFileSync(path, compact.slice(0, cut));
  const end = (2 ** 26 + cut).toLocaleString('en-US');
  expect(() => withReports([path], () => {})).toThrow(
    new RegExp(`not a report of goldsheet eval: cases\\[3\\], from byte .* at byte ${end}\\.$`),
  );
}, 60_000);
