import { expect, test } from 'vitest';
import { grade, graderOf } from '../testing/grade';

const run = (code, output = 'x', want = '') => grade({ type: 'javascript', code }, output, want);

test.each([
  ['return output === "a\\0🐧" && row.want === "ñ"', { status: 'pass', score: 1 }],
  ['return false // a last-line comment', { status: 'fail', score: 0 }],
  ['console.log(row); return 0.5', { status: 'pass', score: 0.5 }],
  ['return { score: 0.2, reason: "weak" }', { status: 'fail', score: 0.2, reason: 'weak' }],
  ['return { pass: true, score: 0.1 }', { status: 'pass', score: 0.1 }],
])('%s', async (code, verdict) => {
  expect(await run(code, 'a\0🐧', 'ñ')).toMatchObject(verdict);
});

test.each([
  ['output.length > 0', 'returned nothing'],
  ['return 7', 'returned 7'],
  ['return 0 / 0', 'NaN'],
  ['return { pass: "false" }', 'Return true or false'],
  ['return Promise.resolve(true)', 'a promise'],
  ['return (', 'SyntaxError'],
  ['throw "no"', 'threw "no"'],
  ['return row.gone === "x"', 'There is no column "gone"'],
  ['const deeper = () => deeper() + 1; return deeper()', 'stack overflow'],
])('%s is an error', async (code, reason) => {
  expect(await run(code)).toEqual({ status: 'error', reason: expect.stringContaining(reason) });
});

test('the code sees no network, files or timers', async () => {
  const names = ['fetch', 'XMLHttpRequest', 'require', 'process', 'indexedDB', 'setTimeout', 'std'];
  names.push('BroadcastChannel', 'WebSocket', 'postMessage', 'navigator', 'importScripts', 'self');
  const code = `return ${JSON.stringify(names)}.every((name) => !(name in globalThis))`;
  expect((await run(code)).status).toBe('pass');
});

test.each([
  ['while (true) try { for (;;); } catch {}', 'stopped after'],
  ['/(a+)+$/.test("a".repeat(50) + "!")', 'stopped after'],
  ['globalThis.kept = []; for (;;) kept.push(new ArrayBuffer(8e6))', '128 MB'],
])('%s is stopped, and the next case is graded', async (runaway, reason) => {
  const code = `if (output === "bad") { ${runaway} } return new ArrayBuffer(2e7).byteLength > 0`;
  const grader = await graderOf({ type: 'javascript', code });
  expect(grader('bad')).toEqual({ status: 'error', reason: expect.stringContaining(reason) });
  expect(grader('good').status).toBe('pass');
});
