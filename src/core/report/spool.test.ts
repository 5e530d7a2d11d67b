import fc from 'fast-check';
import { expect, test } from 'vitest';
import { IdList } from '#core/run/id-list';
import { gradesOf, noOutput } from '#core/run/results';
import { summarizeCriteria } from './report';
import { reportJson } from './report-json';
import { spoolsOn } from './spool';

const criteria = [{ name: '__proto__' }, { name: '1' }];
const text = fc.constantFrom('', 'sí', 'a\nb', '\ud83d', 'long '.repeat(20));
const verdict = fc.oneof(
  fc.constant(noOutput),
  fc.record({ status: fc.constantFrom('error', 'skip'), reason: text }),
  fc.record({
    status: fc.constantFrom('pass', 'fail'),
    score: fc.constantFrom(0, 1, 0.1, 1 / 3),
    reason: text,
  }),
);
const attempt = fc.record({ output: fc.record({ text }), verdicts: fc.tuple(verdict, verdict) });
const kind = fc.record({
  own: attempt,
  split: fc.constantFrom(undefined, 'dev', 'holdout'),
  mustPass: fc.constantFrom(undefined, false, true),
  repeats: fc.tuple(attempt, attempt),
});

function stored(results, room) {
  const blocks = [];
  const put = (block) => (blocks.push(block), () => block);
  const store = spoolsOn({ room, put }, criteria)();
  for (const each of results) store.push(each);
  return { cases: store.results, blocks };
}

function reportOf(cases) {
  const gate = { outcome: 'passed', reasons: [] };
  const report = { gate, criteria: summarizeCriteria(criteria, cases, 2), cases };
  return [...reportJson(report, '')].join('');
}

test('results that outgrow memory give the same report, grades and cases', () => {
  const property = fc.property(fc.array(kind, { minLength: 5 }), (kinds) => {
    const results = Array.from({ length: 1100 }, (_, at) => {
      const { own, ...rest } = kinds[at % kinds.length];
      const { output: made, verdicts } = own;
      return { id: `№${at}`, output: made.text, made, verdicts, ...rest };
    });
    const { cases, blocks } = stored(results, 10_000);
    expect(blocks.length).toBeGreaterThan(1);
    expect(reportOf(cases)).toBe(reportOf(results));
    const gist = ({ id, split, mustPass, verdicts }) =>
      String([id, split, mustPass, verdicts.map((it) => [it.status, it.score, it === noOutput])]);
    expect([...gradesOf(cases)].map(gist)).toEqual(results.map(gist));
    for (const place of [1099, 0, 600, 599, 1100]) expect(cases.at(place)).toEqual(results[place]);
    expect(stored(results, Infinity).blocks).toEqual([]);
  });
  fc.assert(property, { seed: 18, numRuns: 2 });
});

test('a list of ids finds each as it grows, and the later of two', () => {
  const ids = new IdList();
  const all = Array.from({ length: 2500 }, (_, at) => `кейс ${at}`);
  const found = all.map((id) => [ids.has(id), (ids.push(id), ids.placeOf(id))]);
  expect(found).toEqual(all.map((_, at) => [false, at]));
  ids.push('кейс 3');
  expect(ids.placeOf('кейс 3')).toBe(2500);
});
