import fc from 'fast-check';
import { expect, test } from 'vitest';
import { answerCases } from '#core/commands/answers';
import { copyColumnToOutputs } from '#core/commands/outputs';
import { keepOutputs } from '#core/commands/testing/at-once';
import { perform } from '#core/commands/testing/labelled';
import { addVariant } from '#core/commands/variants';
import { personKey } from '#core/model/labels/people';
import { ratingQuestion } from '#core/model/labels/questions';
import { atOnce } from '#core/model/lists/steps';
import { answer, ask, finish, outputs } from '#core/raters/testing/labelling';
import { queryOnDataAlone, View } from '#core/view/view';
import { planAddition, planRemoval, renamePerson } from './members';
import { countProgress, overlapOf, totalsOf } from './progress';
import { applyPlan, endSplit, objectionToPeople, planSplit, readPeople } from './split';

const me = { id: 'rater-me' };
const three = ['Ana', 'Ben', '千尋'];
const plan = (draft, split = {}) => {
  const usual = { people: three, overlap: 0.2, overlapSize: 2, seed: '1', keepsWork: true };
  return finish(planSplit(draft, { ids: draft.caseIds, ...usual, ...split }, me));
};
const deal = (draft, dealt) => perform(draft, (it) => atOnce(applyPlan(it, dealt)));
const progress = (draft, rater = me) => finish(countProgress(draft, rater));
const loads = (draft) => progress(draft).members.map(({ done, left }) => done.length + left.length);
const spread = (counts) => Math.max(...counts) - Math.min(...counts);
const casesOf = (draft, name) =>
  draft.cases.filter(({ assignedTo }) => assignedTo?.includes(name)).map(({ id }) => id);
const rate = (draft, name, ids) => {
  for (const id of ids) answer(draft, id, ratingQuestion, name, 'good');
};
function splitOf(count, split) {
  const draft = outputs(count);
  deal(draft, plan(draft, split));
  return draft;
}

const anySplit = fc.record({
  count: fc.integer({ min: 1, max: 90 }),
  people: fc.integer({ min: 1, max: 7 }).map((size) => [...'ABCDEFG'].slice(0, size)),
  overlap: fc.constantFrom(0, 0.1, 0.25, 0.5, 0.9, 1),
  overlapSize: fc.integer({ min: 2, max: 5 }),
  seed: fc.string(),
});
const runs = { seed: 15, numRuns: 150 };

test('every case has its people, the overlap is exact, and shares differ by one at most', () => {
  fc.assert(
    fc.property(anySplit, ({ count, ...split }) => {
      const { assigned, shares } = plan(outputs(count), split);
      const size = Math.min(split.overlapSize, split.people.length);
      const shared = Math.round(count * split.overlap);
      const sizes = [...assigned.values()].map((people) => new Set(people).size).sort();
      expect(sizes).toEqual([...Array(count - shared).fill(1), ...Array(shared).fill(size)]);
      expect(spread(shares.map(({ cases }) => cases))).toBeLessThanOrEqual(1);
      expect(spread(shares.map((share) => share.shared))).toBeLessThanOrEqual(1);
    }),
    runs,
  );
});

test('the seed alone decides, and every two people share cases', () => {
  const draft = outputs(120);
  const people = [...'ABCD'];
  const { assigned } = plan(draft, { people, overlap: 0.5 });
  expect(plan(outputs(120), { people, overlap: 0.5 }).assigned).toEqual(assigned);
  expect(plan(draft, { people, overlap: 0.5, seed: '2' }).assigned).not.toEqual(assigned);
  const pairs = [...assigned.values()].map((each) => each.join(''));
  for (const pair of ['AB', 'AC', 'AD', 'BC', 'BD', 'CD'])
    expect(Math.abs(pairs.filter((each) => each === pair).length - 10)).toBeLessThanOrEqual(1);
});

test('names are told apart as people would', () => {
  expect(readPeople(' Ana,Ben;\n千尋、 ,')).toEqual(three);
  expect(personKey('JOSE\u0301  Groß')).toBe(personKey('josé gross'));
  expect(objectionToPeople(['Ana', 'ana'])).toContain('twice');
  expect(() => plan(outputs(1), { people: [] })).toThrow('at least one person');
});

test('a case is done when all that it asks is answered, by the name on the answers', () => {
  const draft = splitOf(120);
  expect(totalsOf(progress(draft).members)).toEqual({ done: 0, all: 144 });
  expect(overlapOf(progress(draft))).toEqual({ share: 0.2, size: 2 });
  const own = casesOf(draft, 'Ana').slice(0, 5);
  const notOwn = draft.caseIds.find((id) => !casesOf(draft, 'Ana').includes(id));
  perform(draft, (it) => answerCases(it, [...own, notOwn], ratingQuestion, me, 'good'));
  expect(progress(draft).me).toBeUndefined();
  const ana = { ...me, name: 'ana' };
  expect(progress(draft, ana).me.done).toEqual(own);
  const tone = ask(draft, { kind: 'scale', min: 1, max: 5 });
  expect(progress(draft, ana).me.done).toEqual([]);
  perform(draft, (it) => answerCases(it, own.slice(0, 2), tone, ana, 3));
  expect(progress(draft, { id: 'another' }).members[0].done).toEqual(own.slice(0, 2));
});

test('splitting again leaves people their work, and new cases even out the shares', () => {
  const draft = outputs(40);
  deal(draft, plan(draft, { ids: draft.caseIds.slice(0, 10), people: ['Ana'] }));
  const { undealt } = progress(draft);
  expect(undealt).toHaveLength(30);
  deal(draft, plan(draft, { ids: undealt, countsOthers: true }));
  expect(casesOf(draft, 'Ana').slice(0, 10)).toEqual(draft.caseIds.slice(0, 10));
  expect(spread(loads(draft))).toBeLessThanOrEqual(1);
  const done = casesOf(draft, 'Ben').slice(0, 9);
  rate(draft, 'Ben', done);
  deal(draft, plan(draft, { seed: '2' }));
  expect(progress(draft).members[1].done).toEqual(done);
  expect(loads(draft)).toEqual([16, 16, 16]);
});

test('a newcomer takes only cases that are not begun, and nothing else moves', () => {
  fc.assert(
    fc.property(anySplit, fc.nat(6), ({ count, ...split }, begun) => {
      const draft = splitOf(count, split);
      const team = progress(draft).members.map(({ name }) => name);
      const done = casesOf(draft, team[0]).reverse().slice(0, begun);
      rate(draft, team[0], done);
      const before = draft.cases.map(({ assignedTo }) => assignedTo);
      deal(draft, finish(planAddition(draft, team, 'Zoe', me)));
      for (const [at, { assignedTo }] of draft.cases.entries()) {
        expect(new Set(assignedTo).size).toBe(before[at].length);
        expect([...before[at], 'Zoe']).toEqual(expect.arrayContaining(assignedTo));
      }
      expect(progress(draft).members[0].done).toHaveLength(done.length);
      if (begun === 0) expect(spread(loads(draft))).toBeLessThanOrEqual(1);
    }),
    { ...runs, numRuns: 60 },
  );
});

test('the others share what a person leaves undone, and every answer stays', () => {
  const draft = splitOf(30, { overlap: 0 });
  const [ana, done] = [casesOf(draft, 'Ana'), casesOf(draft, 'Ben').slice(0, 4)];
  rate(draft, 'Ben', done);
  deal(draft, finish(planRemoval(draft, 'Ben', ['Ana', '千尋'], me)));
  expect(loads(draft)).toEqual([13, 13]);
  expect(casesOf(draft, 'Ana')).toEqual(expect.arrayContaining(ana));
  expect(progress(draft)).toMatchObject({ undealt: [], outsiders: ['Ben'] });
  perform(draft, (it) => atOnce(endSplit(it)));
  expect(progress(draft).members).toEqual([]);
  expect(draft.cases.filter(({ ratings }) => ratings)).toHaveLength(4);
});

test('renaming a person joins their cases to the answers under that name', () => {
  const draft = splitOf(9);
  const own = casesOf(draft, 'Ben');
  rate(draft, 'Benedikt', own);
  expect(() => atOnce(renamePerson(draft, three, 'Ben', 'ANA'))).toThrow('twice');
  perform(draft, (it) => atOnce(renamePerson(it, three, 'Ben', 'Benedikt')));
  expect(progress(draft).members[1]).toEqual({ name: 'Benedikt', done: own, left: [] });
});

test('a view of one person’s cases follows a new split, and outlasts “Label first”', () => {
  const draft = splitOf(9);
  const context = { draft, viewer: me.id };
  const query = { filters: [{ by: 'person', name: 'ana' }] };
  const view = new View(query, context);
  expect(view.ids).toEqual(casesOf(draft, 'Ana'));
  expect(queryOnDataAlone(query, context).filters).toEqual(query.filters);
  const rating = answerCases(draft, view.ids, ratingQuestion, me, 'good');
  expect(view.fits(draft, rating.assignments)).toBe(true);
  expect(view.fits(draft, deal(draft, plan(draft, { seed: '2' })).assignments)).toBe(false);
});

test('a case is done once every variant is labelled, apart from kept outputs', () => {
  const draft = splitOf(2, { people: ['Ana'] });
  perform(draft, (it) => keepOutputs(it, 'before'));
  const large = draft.of(perform(draft, (it) => addVariant(it, 'large')).variant.id);
  perform(large, (it) => copyColumnToOutputs(it, { kind: 'column', column: draft.columns[0].id }));
  rate(draft, 'Ana', ['c0', 'c1']);
  rate(large, 'Ana', ['c1']);
  expect(progress(draft).members).toEqual([{ name: 'Ana', done: ['c1'], left: ['c0'] }]);
});
