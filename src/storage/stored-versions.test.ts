import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { keepOutputs } from '#core/commands/testing/at-once';
import { answersIn, essenceOf, perform } from '#core/commands/testing/labelled';
import { VerdictBook } from '#core/grading/verdicts/verdict-book';
import { Draft } from '#core/model/draft';
import { unpackVerdicts } from './packing/packed-verdicts';
import { openPage } from './open-pages';
import { packPage, paginate } from './pages';

function opened(version: number) {
  const { stores } = JSON.parse(
    readFileSync(`e2e/fixtures/database-${version}.json`, 'utf8'),
    (_, value) => (value?.typedArray ? new globalThis[value.typedArray](value.items) : value),
  );
  const all = (name: string) => stores.find((each) => each.name === name).values;
  const [{ id }] = all('datasets');
  const own = (name: string) => all(name).filter((each) => (each.datasetId ?? each.id) === id);
  const draft = new Draft({
    ...own('bases')[0],
    cases: own('pages').flatMap((page) => openPage(page, 0).cases),
  });
  for (const { change } of own('journal')) draft.apply(change.assignments);
  return { draft, batches: own('verdicts').map(({ batch }) => unpackVerdicts(batch)) };
}

function folded({ content }: Draft): Draft {
  const pages = paginate('d', content.cases).map(packPage).map(openPage);
  return new Draft({ ...content, cases: pages.flatMap(({ cases }) => cases) });
}

test('version 1 records keep every output, rating and verdict beside a new variant', () => {
  const { draft, batches } = opened(1);
  perform(draft, (it) => keepOutputs(it, 'kept'));
  const reopened = folded(draft);
  const book = new VerdictBook(reopened);
  for (const batch of batches.toReversed()) book.recall(batch);
  expect(reopened.caseIds.map((id) => book.get(reopened.criteria[0].id, id)?.status)).toEqual([
    'pass',
    'fail',
    'pass',
  ]);
  expect(reopened.variants).toHaveLength(2);
  for (const { cases } of reopened.variants) {
    expect(cases.map(({ output }) => output.text)).toEqual(['luz', 'sal', 'agua']);
    expect(Object.values(cases[1].ratings)).toMatchObject([{ value: 'bad' }]);
  }
});

test('version 2 records open whole', () => {
  const { draft, batches } = opened(2);
  const book = new VerdictBook(draft);
  for (const batch of batches.toReversed()) book.recall(batch);
  expect(
    draft.variants.map(({ variant }) => book.of(variant).get(draft.criteria[0].id, 'c1')?.status),
  ).toEqual(['pass', 'fail', 'fail']);
  expect(draft.main.cases[2].labelledOutputs).toMatchObject([{ output: { text: 'antes' } }]);
  expect(draft.variants.map(({ cases }) => cases[1].output.text)).toEqual(['old 1', 'new 1', '海']);
  expect(answersIn(draft)).toMatchObject({
    '1/echo/Rating/me': { value: 'bad', judged: true },
    '0/new/Tone/me': { value: '0', judged: true },
    '2/Better/eva': { value: 'old', judged: true },
  });
  expect(essenceOf(folded(draft))).toEqual(essenceOf(draft));
});
