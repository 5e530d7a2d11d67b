import fc from 'fast-check';
import { expect, test } from 'vitest';
import { keepOutputs } from '#core/commands/testing/at-once';
import { perform } from '#core/commands/testing/labelled';
import { ratingQuestion } from '#core/model/labels/questions';
import { shownRating } from '#core/model/labels/ratings';
import { ratingState } from '#core/view/filters';
import { settle, settledValue } from './agreement';
import { surveyAgreement } from './survey';
import { answer, ask, finish, outputs, surveyOf } from './testing/labelling';

const survey = (draft) => finish(surveyAgreement(draft));
const rewrite = (draft, id, text) =>
  perform(draft, (it) => ({
    label: 'rerun',
    assignments: [
      { to: 'caseField', id, field: 'output', before: it.case(id).output, after: { text } },
    ],
  }));

// Four observers and twelve units, from Krippendorff's "Computing Krippendorff's Alpha-Reliability".
const _ = undefined;
const published = [
  [1, 2, 3, 3, 2, 1, 4, 1, 2, _, _, _],
  [1, 2, 3, 3, 2, 2, 4, 1, 2, 5, _, 3],
  [_, 3, 3, 3, 2, 3, 4, 2, 2, 5, 1, _],
  [1, 2, 3, 3, 2, 4, 4, 1, 2, 5, 1, _],
];

test('alpha is taken at the level of the question', () => {
  const scale = surveyOf({ kind: 'scale', min: 1, max: 5 }, published);
  expect(scale.shared).toBe(11);
  expect(scale.alpha().value).toBeCloseTo(0.815, 3);
  expect(scale.alpha('interval').value).toBeCloseTo(0.849, 3);
  const named = published.map((row) => row.map((value) => value && String(value)));
  const choice = surveyOf({ kind: 'choice', options: [...'12345'] }, named);
  expect(choice.alpha('interval').value).toBeCloseTo(0.743, 3);
  expect(surveyOf({ kind: 'text' }, named).alpha()).toBeUndefined();
});

test('an undefined alpha says why', () => {
  const alphaOf = (...rows) => surveyOf({ kind: 'scale', min: 1, max: 5 }, rows).alpha();
  expect(alphaOf([1, _], [_, 2])).toEqual({ why: 'no-pairs' });
  expect(alphaOf([3, 3, 5], [3, 3, _])).toEqual({ why: 'one-value' });
});

test('tags are sets: order is nothing, and a near miss is better than a far one', () => {
  const tags = (...theirs) =>
    surveyOf({ kind: 'tags', options: [...'abc'] }, [[['a', 'b'], ['c'], []], theirs]);
  expect(tags(['b', 'a'], ['c'], []).agreed).toBe(3);
  expect(tags(['b', 'a'], ['c'], []).alpha()).toEqual({ value: 1 });
  const [near, far] = [tags(['a'], ['c'], []), tags(['c'], ['c'], [])];
  expect(near.agreed).toBe(far.agreed);
  expect(near.alpha().value).toBeGreaterThan(far.alpha().value);
});

test('alpha depends neither on the order of raters and cases, nor on answers given alone', () => {
  const row = fc.array(fc.constantFrom(1, 2, 4, _), { minLength: 6, maxLength: 6 });
  const scale = { kind: 'scale', min: 1, max: 5 };
  fc.assert(
    fc.property(fc.array(row, { minLength: 2, maxLength: 4 }), (rows) => {
      const turned = rows.toReversed().map((each, at) => [...each.toReversed(), at ? _ : 5]);
      const [plain, other] = [surveyOf(scale, rows).alpha(), surveyOf(scale, turned).alpha()];
      expect(other.why).toBe(plain.why);
      expect(other.value ?? 0).toBeCloseTo(plain.value ?? 0, 9);
    }),
    { seed: 15, numRuns: 40 },
  );
});

test('only answers about the present output count, and a settlement changes no figure', () => {
  const draft = outputs(5);
  for (const [at, value] of ['bad', 'good', 'good', 'bad', 'bad'].entries())
    answer(draft, `c${at}`, ratingQuestion, 'ana', value);
  rewrite(draft, 'c4', 'another');
  for (const [at, value] of ['good', 'good', 'good', 'bad', 'good'].entries())
    answer(draft, `c${at}`, ratingQuestion, 'me', value);
  // Observed 3/4 and by chance 1/2, so kappa is 1/2.
  const pairs = [{ raters: ['ana', 'me'], shared: 4, agreed: 3, kappa: 0.5 }];
  expect(survey(draft).topics[0].tally.pairs).toEqual(pairs);
  expect(survey(draft).disputes).toMatchObject([{ id: 'c0', isSettled: false }]);
  perform(draft, (it) => settle(it, 'c0', { id: 'me' }, 'bad'));
  expect(survey(draft).topics[0].tally.pairs).toEqual(pairs);
  expect(survey(draft).disputes).toMatchObject([{ id: 'c0', isSettled: true }]);
});

test('each variant has its disputes, and answers that were kept count once', () => {
  const draft = outputs(1);
  const tone = ask(draft, { kind: 'scale', min: 1, max: 5 });
  answer(draft, 'c0', tone, 'ana', 1);
  answer(draft, 'c0', tone, 'ben', 4);
  const kept = draft.of(perform(draft, (it) => keepOutputs(it, 'Kept')).variant.id);
  const shared = () =>
    survey(draft)
      .topics.slice(3)
      .map(({ tally }) => tally.shared);
  expect(shared()).toEqual([1, 1, 1]);

  expect(() => settle(kept, 'c0', { id: 'me' }, 9, '', tone)).toThrow('from 1 to 5');
  perform(kept, (it) => settle(it, 'c0', { id: 'me' }, 3, 'Between', tone));
  expect([draft, kept].map((it) => settledValue(it.case('c0'), tone))).toEqual([undefined, 3]);
  perform(kept, (it) => settle(it, 'c0', { id: 'me' }, undefined, undefined, tone));
  expect(survey(draft).disputes.map(({ isSettled }) => isSettled)).toEqual([false, false]);

  rewrite(draft, 'c0', 'another');
  for (const rater of ['ana', 'ben']) answer(draft, 'c0', tone, rater, 2);
  expect(shared()).toEqual([2, 1, 1]);
  expect(survey(draft).disputes).toMatchObject([{ variant: kept.variant }]);
});

test('one’s own stale rating does not hide a colleague’s current one', () => {
  const draft = outputs(1);
  answer(draft, 'c0', ratingQuestion, 'me', 'good');
  answer(draft, 'c0', ratingQuestion, 'ana', 'good');
  rewrite(draft, 'c0', 'another');
  expect(shownRating(draft.case('c0'), 'me').rater).toBe('me');
  answer(draft, 'c0', ratingQuestion, 'ana', 'bad');
  expect(ratingState(draft.case('c0'), 'me')).toBe('bad');
  answer(draft, 'c0', ratingQuestion, 'me', 'good');
  expect(ratingState(draft.case('c0'), 'me')).toBe('good');
});
