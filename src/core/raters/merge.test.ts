import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BackupWriter } from '#core/backup/write';
import { unknownRater } from '#core/commands/incoming/incoming';
import { read, write } from '#core/formats/testing/files';
import { inverseOf } from '#core/model/change';
import { Draft } from '#core/model/draft';
import { fingerprint } from '#core/model/fingerprint';
import { ordersBetween } from '#core/model/lists/order';
import { shownRating } from '#core/model/labels/ratings';
import { atOnce } from '#core/model/lists/steps';
import { settle } from './agreement';
import { proposeKey } from './matching';
import { mergeFile } from './merge';
import { planMerge } from './merge-plan';
import { ratersOf, ratersToName, withRatersNamed } from './naming';
import { readIncoming } from './read-incoming';

const formats = ['csv', 'jsonl', 'golden', 'backup'];
const rated = (value, text, feedback?) => ({
  value,
  judged: fingerprint(text),
  ...(feedback && { feedback }),
});

function sheet(rows, prefix = '') {
  const orders = ordersBetween(undefined, undefined, rows.length + 2);
  const columns = ['question', 'expected'].map((name, at) => ({
    id: prefix + name,
    name,
    order: orders[at],
  }));
  const cases = rows.map(({ question, expected, output, ...rest }, at) => ({
    id: `${prefix}id${at}`,
    order: orders[at],
    cells: {
      ...(question && { [`${prefix}question`]: question }),
      ...(expected && { [`${prefix}expected`]: expected }),
    },
    ...(output && { output: { text: output } }),
    ...rest,
  }));
  return new Draft({ settings: { name: 'Cases' }, columns, criteria: [], cases });
}

const fromText = (text, name = 'theirs.csv') =>
  readIncoming({ file: new File([text], name), name: 'Cases' });

function sent(draft, format = 'csv') {
  if (format !== 'backup') return fromText(write(format, { ...draft.content, viewer: 'ana' }));
  const writer = new BackupWriter({ createdAt: 1, rater: { id: 'ana' } });
  writer.write(['dataset', { id: 'd', editedAt: 1, settings: draft.settings, results: [] }]);
  for (const kind of ['columns', 'cases'])
    for (const each of draft[kind]) writer.write([kind, each]);
  return fromText(writer.finish());
}

function merge(draft, incoming, { all = 'mine', each = undefined, ...options } = {}) {
  const plan = atOnce(
    planMerge(draft, incoming, { key: ['question'], me: { id: 'me' }, ...options }),
  );
  return { plan, applied: draft.apply(atOnce(mergeFile(draft, plan, { all, each })).assignments) };
}

test('a second merge changes nothing, my ratings stay, and undo restores the sheet', async () => {
  const text = fc.constantFrom('', 'sí', 'si\u0301', ' sí ', '=1+1', 'a,"b"\nc');
  const rating = fc
    .tuple(fc.constantFrom('good', 'bad'), text, fc.constantFrom('', 'vago'), fc.nat(2))
    .map(([value, judged, feedback, time]) => ({
      ...rated(value, judged, feedback),
      ...(time && { time }),
    }));
  const row = fc.record(
    {
      question: fc.constantFrom('', 'a', 'b', 'c', 'd', 'e'),
      expected: text,
      output: text,
      mustPass: fc.constant(true),
      holdout: fc.constant(true),
      failureMode: fc.constantFrom('tone', 'facts'),
      ratings: fc.dictionary(fc.constantFrom('me', 'ana', '__proto__', '#settled'), rating, {
        minKeys: 1,
        noNullPrototype: true,
      }),
    },
    { requiredKeys: ['question', 'expected', 'output'], noNullPrototype: true },
  );
  const rows = fc.array(row, { minLength: 1, maxLength: 4 });
  const options = fc.record({
    all: fc.constantFrom('mine', 'theirs'),
    key: fc.constantFrom([], ['question'], ['question', 'expected']),
    whose: fc.constant({ id: 'Eva', name: 'Eva' }),
    holdout: fc.constantFrom('mine', 'theirs', 'both'),
    takesOlder: fc.boolean(),
    assumesOutputs: fc.boolean(),
  });
  let changedSomething = 0;
  await fc.assert(
    fc.asyncProperty(
      rows,
      rows,
      fc.constantFrom(...formats),
      fc.constantFrom('', 'x'),
      options,
      async (myRows, theirRows, format, prefix, chosen) => {
        const [mine, theirs] = [sheet(myRows), sheet(theirRows, prefix)];
        const before = mine.content;
        const { applied } = merge(mine, await sent(theirs, format), chosen);
        changedSomething += Number(applied.length > 0);
        expect(mine.columns).toEqual(before.columns);
        for (const { id, ratings } of before.cases)
          if (ratings?.me) expect(mine.case(id).ratings.me).toBe(ratings.me);
        expect(merge(mine, await sent(theirs, format), chosen).applied).toEqual([]);
        mine.apply(inverseOf(applied));
        expect(mine.content).toEqual(before);
      },
    ),
    { seed: 6, numRuns: 200 },
  );
  expect(changedSomething).toBeGreaterThan(100);
}, 60_000);

test.each(formats)('%s: ratings stay with the output that they judged', async (format) => {
  const mine = sheet([
    { question: 'a', output: 'one' },
    { question: 'b', output: 'two' },
  ]);
  const theirs = sheet(
    [
      { question: 'b', output: 'dos', ratings: { ana: rated('bad', 'dos') } },
      { question: 'a', output: 'one', ratings: { ana: rated('good', 'one', 'Bien') } },
      { question: 'c', expected: 'three' },
    ],
    'x',
  );
  const incoming = await sent(theirs, format);
  expect(atOnce(proposeKey(mine, incoming))).toEqual(['question']);
  const { plan } = merge(mine, incoming);
  expect(
    [plan.added, plan.changed, plan.conflicting, plan.newColumns].map(({ length }) => length),
  ).toEqual([1, 1, 1, 0]);
  expect(mine.cases.map(({ output, ratings }) => [output?.text, ratings?.ana])).toEqual([
    ['one', rated('good', 'one', 'Bien')],
    ['two', rated('bad', 'dos')],
    [undefined, undefined],
  ]);
  expect(mine.case('xid2').cells).toEqual({ question: 'c', expected: 'three' });
});

test('one conflict can go the other way, and outdates my output', async () => {
  const mine = sheet(['a', 'b'].map((question) => ({ question, expected: '1', output: 'o' })));
  merge(mine, await fromText('question,expected\na,2\nb,2'), {
    each: new Map([['id1', 'theirs']]),
  });
  expect(mine.cases.map(({ cells, outputOutdated }) => [cells.expected, outputOutdated])).toEqual([
    ['1', undefined],
    ['2', true],
  ]);
});

test('empty and repeated keys are reported and left out', async () => {
  const mine = sheet([{ question: 'a' }, { question: 'a' }]);
  const { plan, applied } = merge(mine, await fromText('question,expected\na,1\n,2\nb,3\nb,4'));
  expect(plan.empty).toEqual([2]);
  expect(plan.repeated.map(({ number, key }) => `${number}${key}`)).toEqual(['1a', '3b', '4b']);
  expect(applied).toEqual([]);
});

test('ratings with no rater and no output are given both', async () => {
  const mine = sheet([{ question: 'a', output: 'one' }]);
  const incoming = await fromText('question,output_rating\na,bad');
  const [known, me] = [ratersOf(mine.cases), { id: 'me' }];
  expect(atOnce(ratersToName(incoming, known, me))).toEqual([unknownRater]);
  merge(mine, atOnce(withRatersNamed(incoming, new Map([[unknownRater, 'Íñigo']]), known, me)), {
    assumesOutputs: true,
  });
  expect(mine.cases[0].ratings).toEqual({ Íñigo: rated('bad', 'one') });
});

test('a settlement lasts as long as the output, and travels in exports', async () => {
  const pair = (me, ana) => ({
    question: 'q',
    output: 'o',
    ratings: { me: rated(me, 'o'), ana: rated(ana, 'o') },
  });
  const draft = sheet([pair('good', 'bad')]);
  draft.apply(settle(draft, 'id0', { id: 'me', name: 'Eva' }, 'bad', 'Too long').assignments);

  const [settled] = draft.cases;
  expect(shownRating({ ...settled, output: { text: 'new' } }, 'me').rater).toBe('me');
  for (const format of ['csv', 'jsonl', 'golden']) {
    const [back] = (await read(write(format, draft.content))).cases;
    expect(back.ratings).toEqual(settled.ratings);
    expect(shownRating(back, 'me').rating).toMatchObject({ value: 'bad', feedback: 'Too long' });
  }
  expect((await sent(draft, 'backup')).cases[0].ratings).toEqual(settled.ratings);
});
