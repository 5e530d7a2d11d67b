import { spawnSync } from 'node:child_process';
import { existsSync, rmSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { expect, onTestFinished, test } from 'vitest';
import { claimingSize, rowsXml, workbook } from '../core/formats/testing/workbooks';
import { commandPath, folderWith } from './testing/command';

/** Running out of memory or time ends the process with a signal, and so fails the test. */
function expectRefusal(name: string, content, message: RegExp, size?: number, heapMb = 256) {
  const cwd = folderWith({ [name]: content });
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  if (size) truncateSync(join(cwd, name), size);
  const args = [
    `--max-old-space-size=${heapMb}`,
    commandPath,
    'convert',
    name,
    '--to',
    'xlsx',
    '-o',
    'out',
  ];
  const { status, stderr } = spawnSync(process.execPath, args, {
    cwd,
    encoding: 'utf8',
    timeout: 45_000,
  });
  expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringMatching(message) });
  expect(existsSync(join(cwd, 'out'))).toBe(false);
}

const sharing = (rows: number) => '<row><c t="s"><v>0</v></c></row>'.repeat(rows);
const stringOf = (length: number) => ({ strings: `<si><t>${'x'.repeat(length)}</t></si>` });

test('a file of 3 GB', () => expectRefusal('a.csv', '', /limit of 200 MB/, 3e9), 60_000);

test.each([
  ['ten million rows', 'a.csv', () => 'q\n' + 'a\n'.repeat(1e7), /more than 250,000 cases/],
  ['three million lines', 'a.jsonl', () => '{"q":1}\n'.repeat(3e6), /more than 250,000 cases/],
  ['a row of separators', 'a.csv', () => `q,a\n1,2\n${','.repeat(5e7)}`, /Line 3 has more than/],
  ['a row of bars', 'a.md', () => `|q|\n|-|\n${'|'.repeat(5e7)}`, /Line 3 has more than/],
  ['501 columns', 'a.csv', () => 'c,'.repeat(501), /more than 500 columns/],
  ['millions of keys', 'a.jsonl', () => `{${'"q":1,'.repeat(5e6)}"q":1}`, /more than 500 columns/],
  ['a long cell', 'a.csv', () => `q\n${'x'.repeat(2e7)}`, /A cell holds at most 2,097,152/],
  [
    'deep JSON',
    'a.json',
    () => `{"q":${'['.repeat(1e7)}${']'.repeat(1e7)}}`,
    /more than 100 levels/,
  ],
  ['a cell too long for Excel', 'a.csv', () => `q\n${'x'.repeat(32_768)}`, /Case 1 .* in q/],
  [
    'a workbook that says it is huge',
    'a.xlsx',
    () => claimingSize(workbook({ A: '' }), 3e9),
    /unpacks to more/,
  ],
  [
    'one that hides its size',
    'a.xlsx',
    () => claimingSize(workbook({ A: ' '.repeat(2e7) }), 999),
    /larger than it claims/,
  ],
  [
    'one that repeats a long text',
    'a.xlsx',
    () => workbook({ A: sharing(1e4) }, stringOf(1e6)),
    /unpacks to more/,
  ],
  [
    'one with too many rows',
    'a.xlsx',
    () => workbook({ A: sharing(3e5) }, stringOf(1)),
    /more than 250,000 cases/,
  ],
  [
    'one with a far cell',
    'a.xlsx',
    () => workbook({ A: rowsXml([['<c r="XFD1"><v>1</v></c>']]) }),
    /more than 500 columns/,
  ],
])(
  '%s is refused within 256 MB',
  (_, name, make, message) => expectRefusal(name, make(), message),
  60_000,
);

test('a small gzip file that unpacks past the limit is refused', () => {
  const member = gzipSync(Buffer.alloc(2 ** 24, 'x'));
  const packed = Buffer.concat(Array(250).fill(member));
  expectRefusal('a.csv.gz', packed, /unpacks to more than the limit of 200 MB/);
}, 60_000);

test.each([
  ['one long text many times', () => Array(1000).fill('ñ'.repeat(400_000)), /unpacks to more/],
  ['too many cases', () => Array(250_001).fill('x'), /more than 250,000 cases/],
])(
  'a small Parquet file with %s is refused',
  (_, texts, message) => {
    const bytes = parquetWriteBuffer({
      columnData: [{ name: 'q', data: texts(), type: 'STRING' }],
    });
    expect(bytes.byteLength).toBeLessThan(2 ** 20);
    expectRefusal('a.parquet', new Uint8Array(bytes), message, undefined, 1024);
  },
  60_000,
);

test('YAML with too many cases is refused before it is parsed', () => {
  const text = `name: many\ncases:\n${'  - q: x\n'.repeat(250_001)}`;
  expectRefusal('a.yaml', text, /more than 250,000 cases/, undefined, 64);
}, 60_000);
