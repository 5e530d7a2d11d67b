import fc from 'fast-check';
import { expect, test } from 'vitest';
import { answerText } from '#core/model/labels/answer-text';
import { subjectOf } from '#core/model/labels/answers';
import { settlement } from '#core/model/labels/ratings';
import { AgreementTally } from '#core/raters/agreement-tally';
import { agreementOf } from './agreement';
import { judgeStanding } from './judge';
import { peopleStanding } from './people';
import { describeWinRate } from './standing';

const question = { id: 'q', about: 'pair', kind: 'preference', between: ['first', 'b'] };

function answered(values, settled?, isStale = false) {
  const bare = {
    id: 'c',
    cells: {},
    output: { text: 'uno' },
    others: { b: { output: { text: 'dos' } } },
  };
  const judged = isStale ? 1 : subjectOf(bare, question);
  const answers = Object.fromEntries(values.map((value, at) => [`r${at}`, { value, judged }]));
  if (settled) answers[settlement] = { value: settled, judged };
  return { ...bare, caseAnswers: { q: answers } };
}

const filled = (standing) => Object.keys(standing).filter((key) => standing[key].length > 0);

test.each([
  [answered(['first', 'first']), ['wins']],
  [answered(['first', 'b', 'b']), ['losses', 'unsettled']],
  [answered(['first', 'b']), ['ties', 'unsettled']],
  [answered(['first', 'tie']), ['ties', 'unsettled']],
  [answered(['b', 'b', 'first'], 'first'), ['wins']],
  [answered(['first'], 'first', true), ['stale']],
  [answered([undefined]), []],
  [answered(['a deleted variant']), ['stale']],
])('a case has one vote: %#', (testCase, lists) => {
  expect(filled(peopleStanding([testCase], question, 'first'))).toEqual(lists);
});

test('a choice of a deleted variant is not shown as its id', () => {
  const texts = ['first', 'b', 'tie'].map((value) => answerText(question, value, { name: '' }));
  expect(texts).toEqual(['output', 'deleted variant 2', 'tie']);
});

test('one variant’s wins are the other’s losses', () => {
  const value = fc.constantFrom('first', 'b', 'tie');
  const property = fc.property(fc.array(value), fc.option(value), (values, settled) => {
    const [own, rival] = question.between.map((id) =>
      peopleStanding([answered(values, settled)], question, id),
    );
    expect(own).toEqual({ ...rival, wins: rival.losses, losses: rival.wins });
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test('a judge’s ties say which position it leaned to, and errors are left out', () => {
  const chose = (...winners) => ({ status: 'pass', orders: winners.map((winner) => ({ winner })) });
  const verdicts = {
    win: [chose('first', 'second')],
    tie: [chose('tie', 'tie')],
    first: [chose('first', 'first')],
    halfSecond: [chose('tie', 'second')],
    unextracted: [{ status: 'fail' }],
    repeats: [chose('first', 'second'), chose('second', 'first')],
    error: [chose('first', 'second'), { status: 'error' }],
    skip: [{ status: 'skip' }],
    none: [undefined],
  };
  const cases = Object.keys(verdicts).map((id) => ({ id }));
  expect(judgeStanding(cases, ({ id }) => verdicts[id])).toEqual({
    wins: ['win'],
    ties: ['tie', 'first', 'halfSecond', 'repeats'],
    losses: ['unextracted'],
    leaned: { first: ['first'], second: ['halfSecond'] },
    errors: ['error'],
    ungraded: ['none'],
  });
});

test('agreement covers the cases that both decided', () => {
  const people = { wins: ['a', 'b', 'c'], ties: ['only people'], losses: ['d'] };
  const judge = { wins: ['a', 'only judge'], ties: ['b'], losses: ['c', 'd'] };
  // By chance they would agree on (3 × 1 + 1 × 2) / 16, so kappa is (8 − 5) / (16 − 5).
  expect(agreementOf(people, judge)).toEqual({
    agree: ['a', 'd'],
    oneTies: ['b'],
    opposite: ['c'],
    share: 0.5,
    kappa: 3 / 11,
  });
});

test('the short figure is the win rate and its interval', () => {
  expect(describeWinRate({ wins: 27, ties: 29, losses: 44 })).toBe('42% (32–51%)');
  expect(describeWinRate({ wins: 0, ties: 0, losses: 0 })).toBeUndefined();
});

test('for alpha, a tie is nearer to each side than the other side is', () => {
  const alphaWith = (...disputed) => {
    const tally = new AgreementTally(question);
    for (const values of [['first', 'first'], ['tie', 'tie'], ['b', 'b'], disputed])
      tally.add(values.map((value, at) => ({ rater: `r${at}`, answer: { value } })));
    return tally.alpha().value;
  };
  expect(alphaWith('first', 'tie')).toBeGreaterThan(alphaWith('first', 'b') + 0.1);
});
