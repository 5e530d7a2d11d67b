import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { label, labelledDraft, labelling } from '#core/commands/testing/labelled';
import { limits, streamedLimits } from '#core/model/limits';
import { isHeld } from '#core/model/lists/sequence';
import { orderAt, ordersBetween } from '#core/model/lists/order';
import { linesToHash, withStableIds } from '#core/suite/case-identity';
import { systemColumnFault } from '#core/suite/to-dataset';
import { importFile } from './import';
import { importInParts } from './import-in-parts';
import { ImportProblem } from './import-options';
import { Redactor } from './redaction/redactor';
import { checkRowCount } from './table';
import { write } from './testing/files';

/** Like a list on the disk, it is no array. */
function newList() {
  const items = [];
  return {
    push: (item) => items.push(item),
    get length() {
      return items.length;
    },
    [Symbol.iterator]: () => items.values(),
  };
}

function inParts(bytes, name, sizes, options = {}, redactor?, size?) {
  async function* parts() {
    for (let at = 0, turn = 0; at < bytes.length; turn++)
      yield bytes.subarray(at, (at += sizes[turn % sizes.length]));
  }
  const keeping = { newList, isSmall: () => false };
  return importInParts({ name, parts: parts(), size }, options, keeping, redactor);
}

/** All that a suite or `convert` takes from a reading. */
async function outcomeOf(reading) {
  try {
    const file = await reading;
    const { whole, ...identified } = withStableIds(file, file.likelyOutputs);
    const cases = [...identified.cases];
    expect([...identified.cases]).toEqual(cases);
    return {
      ...identified,
      madeUpIds: undefined,
      cases,
      count: file.cases.length,
      snapshot: [...linesToHash({ columns: file.columns, cases })].join(''),
      fault: systemColumnFault(file),
      whole: whole && { ...whole, cases: [...whole.cases].map((each) => ({ ...each, id: '' })) },
      rebuilt: file.rebuilt?.criteria.map(({ config }) => config),
    };
  } catch (error) {
    if (!(error instanceof ImportProblem)) throw error;
    return { error: error.message, remedies: error.remedies };
  }
}

const encodings = {
  'utf-8': (text) => Buffer.from(text),
  'utf-16le': (text) => Buffer.from(text, 'utf16le'),
  'windows-1252': (text) => Buffer.from(text, 'latin1'),
};
const seldom = (rare, usual) =>
  fc.oneof({ arbitrary: usual, weight: 5 }, { arbitrary: rare, weight: 1 });
const sometimes = seldom(fc.constant(true), fc.constant(false));

const saving = fc.record({
  sizes: fc.array(fc.integer({ min: 1, max: 40 }), { minLength: 1, maxLength: 4 }),
  encoding: seldom(fc.constantFrom('utf-16le', 'windows-1252'), fc.constant('utf-8')),
  isMisread: seldom(sometimes, fc.constant(false)),
  hasMark: sometimes,
  isPacked: sometimes,
  isRedacted: sometimes,
  skipBadRows: fc.boolean(),
  keepSpaces: sometimes,
});

async function expectSameHoweverCut(text, name, how) {
  const { sizes, encoding, isMisread, hasMark, isPacked, isRedacted, ...choices } = how;
  const plain = encodings[encoding](
    hasMark && encoding !== 'windows-1252' ? `\uFEFF${text}` : text,
  );
  const bytes = isPacked ? gzipSync(plain) : plain;
  const options = { ...choices, encoding: isMisread ? undefined : encoding };
  const redactor = () => (isRedacted ? new Redactor() : undefined);
  const reading = inParts(bytes, name, sizes, options, redactor());
  expect(await outcomeOf(reading)).toEqual(
    await outcomeOf(importFile(bytes, name, options, redactor())),
  );
  return reading.then(
    ({ cases }) => !isHeld(cases),
    () => false,
  );
}

async function check(texts, name, numRuns) {
  let streamed = 0;
  const property = fc.asyncProperty(texts, saving, async (text, how) => {
    if (await expectSameHoweverCut(text, name, how)) streamed++;
  });
  await fc.assert(property, { seed: 18, numRuns });
  expect(streamed).toBeGreaterThan(numRuns / 3);
}

const headers = fc.constantFrom(
  ...['q', 'q', 'id', 'case_id', 'output', 'answer', 'expected', '', 'año', 'case_split'],
  ...['output_rating', 'inputs', 'outputs', 'input', 'expectedOutput', 'status', '__expected'],
);
const chat = '[{"role":"user","content":"¿Sí?"},{"role":"assistant","content":"No"}]';
const words = fc.constantFrom(
  ...['', 'a', 'a', 'b', '7', '企鹅', '😀é', 'good', 'dev', 'Total', 'ARCHIVED', 'ana@example.com'],
  ...['x\ny', 'x\r\n\r\ny', 'a, "b"', '\uFEFFz', ' p ', '{"k":"v"}', chat],
);
const conflict = '<<<<<<< HEAD\na\n=======\nb\n>>>>>>> main';

function lines(first, rest, newlines) {
  return fc
    .tuple(first, fc.array(rest, { maxLength: 8 }), fc.constantFrom(...newlines), fc.boolean())
    .map(
      ([head, body, newline, isEnded]) => [head, ...body].join(newline) + (isEnded ? newline : ''),
    );
}

const quoted = (text) => `"${text.replaceAll('"', '""')}"`;
const csvCell = seldom(
  fc.constantFrom('"', '"a" b', ' "c,\nd"', ' "e', 'f"g', '\uFEFF"h"', '"i" ', quoted(conflict)),
  words.map((text) => (/^[^",\r\n]*$/.test(text) ? text : quoted(text))),
);
const csv = fc
  .tuple(fc.constantFrom(',', ',', ';', '\t'), fc.integer({ min: 1, max: 3 }))
  .chain(([delimiter, width]) => {
    const row = (cell) =>
      fc.array(cell, { minLength: width, maxLength: width }).map((cells) => cells.join(delimiter));
    const odd = seldom(fc.constant(conflict), fc.constantFrom('', 'a', 'a,b,c,d,e'));
    return lines(row(headers), seldom(odd, row(csvCell)), ['\n', '\r\n', '\r']);
  });

const jsonValue = seldom(
  fc.constantFrom('1.50', 'null', 'NaN', '-Infinity', '[1]', chat),
  words.map((text) => JSON.stringify(text)),
);
const object = fc
  .array(fc.tuple(headers, jsonValue), { maxLength: 3 })
  .map((members) => `{${members.map(([key, json]) => `"${key}": ${json}`).join(', ')}}`);
const oddLine = fc.constantFrom('', '{"q": NaN', '}', '{"q": "a"},', '7', chat, conflict);
const jsonl = lines(seldom(fc.constant(chat), object), seldom(oddLine, object), ['\n', '\r\n']);

test('CSV gives the same however it is cut', () => check(csv, 'a.csv', 150), 60_000);

test('JSONL gives the same however it is cut', () => check(jsonl, 'a.jsonl', 100), 60_000);

test.each(['csv', 'jsonl'])(
  'our own %s, with ratings and variants, gives the same however it is cut',
  (format) => {
    const exports = labelling('me', 'ben').map((steps) =>
      write(format, label(labelledDraft(), steps).main.content),
    );
    return check(exports, `a.${format}`, 4);
  },
  60_000,
);

test('a column that only the last line has is every case’s, and equal rows are numbered', async () => {
  const bytes = Buffer.from('{"q":"a"}\n{"q":"a"}\n{"q":"b","late":1}');
  const { columns, cases } = await outcomeOf(inParts(bytes, 'a.jsonl', [3]));
  expect(columns).toMatchObject([{ name: 'q' }, { name: 'late', json: true }]);
  expect(cases[1].id).toBe(`${cases[0].id}-2`);
});

test.each([
  ['a.json', '[{"q":1},\n{"q":2}]', limits.fileBytes, 'one case on each line'],
  ['a.jsonl', '{"q":1}\n{"q":2}', streamedLimits.fileBytes, 'the most that the command takes'],
])('%s is refused past its own limit', async (name, text, limit, message) => {
  const stating = (size) => inParts(Buffer.from(text), name, [9], {}, undefined, size);
  expect((await stating(limit)).cases).toHaveLength(2);
  await expect(stating(limit + 1)).rejects.toThrow(message);
});

test('only rows that are not held may pass the sheet’s limit', () => {
  const long = (length) => ({ length, *[Symbol.iterator]() {} });
  expect(() => checkRowCount(Array(limits.cases + 1))).toThrow('more than 250,000 cases');
  checkRowCount(long(1_000_000));
  expect(() => checkRowCount(long(1_000_001))).toThrow('more than 1,000,000 cases');
});

test('a place has the order key that a whole list would give it', () => {
  const orders = ordersBetween(undefined, undefined, 4000);
  expect(orders.map((_, place) => orderAt(place))).toEqual(orders);
  expect([242_233, 242_234].map(orderAt)).toEqual(['czzz', 'd0000']);
});
