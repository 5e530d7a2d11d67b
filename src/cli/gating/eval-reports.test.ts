import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import { unified } from 'unified';
import { expect, test } from 'vitest';
import { casesOf, project, same } from '../testing/gating';

const hostile = '::error::a \\| `b` <img src=x> ]]> @ana [c](http://d.test) ##[group] \u001b\uFFFF';
const flags = ['--junit', 'out.xml', '--markdown', 'out.md'];

const nodesIn = (node) => [node, ...(node.children ?? []).flatMap(nodesIn)];

test('users’ text stays text in the log, the XML and the Markdown', () => {
  const { set, run, read } = project();
  const [failing, broken] = casesOf('aF bE');
  const cases = [{ ...failing, case_id: hostile, answer: { text: `\n${hostile}\u0000` } }, broken];
  set(cases, { name: hostile, criteria: [{ ...same, name: hostile }] });
  const { status, stdout, stderr } = run('eval', flags);
  expect(status).toBe(2);
  expect(stdout).toContain('@ana');
  expect(stdout + stderr).not.toMatch(/^\s*::|##\[|(?!\n)\p{Cc}/mu);

  const xml = read('out.xml');
  expect(xml).toContain('tests="3" failures="1" errors="2" skipped="0"');
  expect(xml).toContain('&lt;img src=x&gt; ]]&gt;');
  expect(xml).not.toMatch(/<img|\]\]>|\uFFFF|(?!\n)\p{Cc}/u);

  const nodes = nodesIn(unified().use(remarkParse).use(remarkGfm).parse(read('out.md')));
  const holders = nodes.filter(({ value }) => /img|@ana|d\.test/.test(value ?? ''));
  expect(new Set(holders.map(({ type }) => type))).toEqual(new Set(['inlineCode']));
  const rows = nodes.filter(({ type }) => type === 'tableRow');
  expect(rows.map(({ children }) => children.length)).toEqual([8, 8]);
});

test('the Markdown of a large failure fits a comment', () => {
  const { set, run, read } = project();
  const text = '注文'.repeat(200);
  const criteria = Array.from({ length: 8 }, (_, index) => ({ ...same, name: `${index}${text}` }));
  set(Array(60).fill({ wanted: `${text}.`, answer: { text } }), { criteria });
  expect(run('eval', flags).status).toBe(1);
  expect(Buffer.byteLength(read('out.md'))).toBeLessThan(65_536);
  expect(read('out.md')).toMatch(/FAIL.*…and \d+ more/s);
});
