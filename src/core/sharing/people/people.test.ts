import { expect, test } from 'vitest';
import { toggleRating } from '#core/commands/testing/at-once';
import { perform } from '#core/commands/testing/labelled';
import { personKey } from '#core/model/labels/people';
import { atOnce } from '#core/model/lists/steps';
import { finish, outputs } from '#core/raters/testing/labelling';
import { countProgress, totalsOf } from '#core/team/progress';
import { totalling } from '#core/team/totals';
import { applyPlan, objectionToPeople, planSplit } from '#core/team/split';
import type { Member } from '../documents';
import { limitIn } from '../link/role';
import type { Share } from '../link/status';
import { initialsOf, peopleHere } from './people-here';
import { rosterOf } from './roster';

function shareOf(...people: Partial<Member>[]): Share {
  const members = people.map((each, at): Member => ({
    id: `m${at}`,
    rater: `rater-${at}`,
    name: `Rater ${at}`,
    role: 'rater',
    ...each,
  }));
  return { server: '', dataset: 'd', me: members[0], members, isSeeded: true };
}

test.each([
  ['Rater 1', 'R1'],
  ['engineer', 'E'],
  ['e\u0301quipe de nuit (bis)', 'E\u0301B'],
  ['評価者', '評'],
  ['परीक्षक दो', 'पदो'],
  ['مقيم أول', 'م\u200cأ'],
  ['👩‍🔬 lab', '👩‍🔬L'],
  ['...', '?'],
])('the initials of %s are %s', (name, initials) => {
  expect(initialsOf(name)).toBe(initials);
});

test('a person with two tabs is here once; the user, the revoked and strangers are not', () => {
  const cell = { row: 'c0', column: 'input' };
  const presence = ['m0', 'm1', 'm1', 'm2', 'm9'].map((member, at) => ({
    member,
    tab: `t${at}`,
    cell,
  }));
  expect(peopleHere(shareOf({}, {}, { isRevoked: true }, {}), presence)).toEqual([
    { id: 'm1', name: 'Rater 1', place: 1, cells: [cell, cell] },
  ]);
});

test('a role limits a member until they are out of the team', () => {
  const stopped = (reason) => limitIn({ ...shareOf({}), stop: { reason, message: '' } });
  expect(['failed', 'newer', 'revoked', 'gone'].map(stopped)).toEqual([
    'rater',
    'rater',
    undefined,
    undefined,
  ]);
  expect(limitIn(shareOf({ role: 'editor' }))).toBeUndefined();
});

test('the roster has a name for each member, in a form that a split takes, and none who cannot rate', () => {
  const { people } = rosterOf(
    shareOf(
      { name: 'Rater, night' },
      { name: 'x'.repeat(200) },
      { name: 'RATER 3' },
      {},
      { role: 'viewer' },
      { isRevoked: true },
    ),
  );
  expect(people).toEqual(['RATER 3', 'Rater 3 (namesake)', 'Rater night', 'x'.repeat(80)]);
  expect(objectionToPeople(people)).toBeUndefined();
});

test('a member’s answers count as theirs whatever name they bear, with a split or without', () => {
  const { me, people } = rosterOf(shareOf({}, {}, {}));
  const draft = outputs(6);
  const rate = (id: string, name: string | undefined, ids: readonly string[]) =>
    perform(draft, (it) => toggleRating(it, ids, { id, name }, 'good'));
  rate('rater-1', 'Rater 2', ['c0', 'c1']);
  rate('rater-1', undefined, ['c2']);
  rate('rater-0', 'Renamed', ['c0']);
  const { finished, open, size } = finish(countProgress(draft, me));
  expect(people.map((name) => finished.get(personKey(name)))).toEqual([
    ['c0'],
    ['c0', 'c1', 'c2'],
    undefined,
  ]);
  expect([open, size]).toEqual([['c3', 'c4', 'c5'], 6]);
  const total = totalling({ draft }, me);
  expect(finish(total())).toEqual({
    cases: { done: 3, all: 6 },
    dealt: { done: 0, all: 0 },
    undealt: 6,
  });

  const split = {
    ids: draft.caseIds,
    people,
    overlap: 1,
    overlapSize: 3,
    seed: '1',
    keepsWork: true,
  };
  perform(draft, (it) => atOnce(applyPlan(it, finish(planSplit(draft, split, me)))));
  const { members, outsiders } = finish(countProgress(draft, me));
  expect([members.map(({ done }) => done.length), outsiders]).toEqual([[1, 3, 0], []]);
  expect(finish(total())).toMatchObject({ dealt: totalsOf(members), mine: { done: 1, all: 6 } });

  rate('rater-0', undefined, ['c5']);
  expect([...total()], 'the cases that are looked at again').toHaveLength(1);
  expect(finish(total())).toMatchObject({ cases: { done: 4 }, mine: { done: 2 }, undealt: 0 });
});
