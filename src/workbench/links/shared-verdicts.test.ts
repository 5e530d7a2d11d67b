import fc from 'fast-check';
import { expect, test } from 'vitest';
import { assignOutput } from '#core/commands/outputs';
import { draftOf } from '#core/coverage/testing/draft';
import { inputsIn } from '#core/grading/verdicts/verdict-keys';
import type { Assignment } from '#core/model/change';
import { settle } from '../testing/memory-storage';
import { VerdictTeam, type Browser } from './testing/verdict-team';

const judge = { type: 'judge', model: 'judge', rubric: 'Is it right?' };
const rows = ['a', 'b', 'c'].map((output) => ({ q: output, output }));
const newTeam = () =>
  new VerdictTeam(draftOf(['q'], rows, [judge, { expected: { column: 'q' } }]).content);
const day = 24 * 60 * 60 * 1000;

const edit = ({ sheet }: Browser, assignments: Assignment[]) =>
  sheet.dispatch(() => ({ label: 'edit', assignments }));
const setOutput = (browser: Browser, text: string) =>
  edit(browser, assignOutput(browser.sheet.draft.cases[0]!, { text }));

async function joinerSees(team: VerdictTeam) {
  const joiner = await team.join('viewer');
  await joiner.sync();
  return joiner.shown();
}

test('everyone ends with the same verdicts, whatever is killed or graded meanwhile', async () => {
  const statuses = fc.array(fc.constantFrom(undefined, 'pass', 'fail', 'error'), {
    minLength: 3,
    maxLength: 3,
  });
  const event = fc.record({
    who: fc.nat(2),
    action: fc.constantFrom('grade', 'grade', 'sync', 'sync', 'kill', 'race', 'cross', 'reload'),
    statuses,
    tab: fc.nat(1),
    criterion: fc.constantFrom(0, 0, 0, 1),
    step: fc.nat(4),
  });
  const property = fc.asyncProperty(
    fc.array(event, { maxLength: 30, size: 'max' }),
    async (events) => {
      const team = newTeam();
      const all = [
        await team.join(),
        await team.join('editor', 500),
        await team.join('owner', -500),
      ];
      const graded = new Set<string>();
      for (const { who, action, statuses, tab, criterion, step } of events) {
        const browser = all[who]!;
        const grade = () => {
          statuses.forEach((status, at) => status && graded.add(`${criterion} ${at}`));
          browser.grade(statuses, tab, criterion);
        };
        team.now += step;
        if (action === 'grade') grade();
        if (action === 'sync') await browser.sync();
        if (action === 'kill') await browser.sync(step, 'kill');
        if (action === 'race') await browser.sync(step, grade);
        if (action === 'cross') await browser.sync(step, () => all[(who + 1) % 3]!.sync());
        if (action === 'reload') await browser.reload();
      }
      for (const browser of [...all, ...all]) await browser.sync();
      const { uploads, downloads } = team;
      for (const browser of all) {
        browser.startLink();
        await browser.sync();
      }
      expect([team.uploads, team.downloads]).toEqual([uploads, downloads]);
      const expected = await joinerSees(team);
      expect(expected.match(/\w+/g) ?? []).toHaveLength(graded.size);
      for (const browser of all) {
        browser.tabs[1]!.persistence.catchUp();
        await settle();
        expect([browser.shown(0), browser.shown(1)]).toEqual([expected, expected]);
        await browser.reload();
        expect([browser.shown(), browser.link.unread]).toEqual([expected, undefined]);
      }
    },
  );
  await fc.assert(property, { seed: 17, numRuns: 30 });
}, 60_000);

test('of two verdicts made apart the one sent last counts, unless it is an error', async () => {
  const team = newTeam();
  const [first, second] = [await team.join(), await team.join('editor', -day)];
  first.grade(['pass', 'pass', 'error']);
  second.grade(['fail', 'error', 'pass']);
  for (const browser of [first, second, first]) await browser.sync();
  expect([first.shown(), second.shown()]).toEqual(Array(2).fill('fail pass pass | - - -'));
});

test('an earlier entry that arrives late covers no later one', async () => {
  const team = newTeam();
  const [early, late] = [await team.join(), await team.join('editor', day)];
  early.grade(['pass', 'pass']);
  late.grade(['fail']);
  await late.sync(0, () => early.sync());
  for (const browser of [late, early]) await browser.sync();
  expect([early.shown(), late.shown()]).toEqual(Array(2).fill('fail pass - | - - -'));
});

test('evaluating again sends only what changed, and what it covers goes', async () => {
  const team = newTeam();
  const [editor, other] = [await team.join(), await team.join()];
  for (const status of ['pass', 'pass', 'fail', 'pass', 'pass', 'fail'] as const) {
    editor.grade([status, status, status]);
    await editor.sync();
    await other.sync();
  }
  expect([team.uploads, team.listed, team.blobs.size]).toEqual([4, 1, 1]);
  expect([editor.storage.verdicts.size, other.storage.verdicts.size]).toEqual([1, 1]);
});

test('verdicts on outputs that are gone are dropped a day after that is seen', async () => {
  const team = newTeam();
  const editor = await team.join();
  editor.grade([undefined, 'fail']);
  const counts: number[] = [];
  for (const text of ['1', '2', '3', '4', '5']) {
    setOutput(editor, text);
    editor.grade(['pass']);
    await editor.sync();
    counts.push(team.blobs.size);
    team.now += 0.6 * day;
  }
  expect(counts).toEqual([1, 2, 3, 4, 4]);
  expect(await joinerSees(team)).toBe('- fail - | - - -');
});

test('verdicts that come before their output or their judge show once it is there', async () => {
  const team = newTeam();
  const [editor, other] = [await team.join(), await team.join()];
  const criterion = other.sheet.draft.criteria[0]!;
  edit(other, [{ to: 'criterion', id: criterion.id, before: criterion }]);
  setOutput(editor, 'new');
  for (const statuses of [['pass', 'pass'], ['fail']] as const) {
    editor.grade([...statuses]);
    await editor.sync();
    await other.sync();
  }
  await other.reload();
  edit(other, [{ to: 'criterion', id: criterion.id, after: criterion }]);
  expect(other.shown()).toBe('- pass - | - - -');
  setOutput(other, 'new');
  expect(other.shown()).toBe('fail pass - | - - -');
  const { draft, verdicts } = other.sheet;
  expect(verdicts.archive.reader(inputsIn(draft, criterion).key)('c0')).toMatchObject([
    { verdict: { status: 'fail' } },
  ]);
});

test('a rater sends no verdict, and the team’s take the place of theirs', async () => {
  const team = newTeam();
  const [editor, rater] = [await team.join(), await team.join('rater')];
  rater.grade(['pass', 'pass']);
  await rater.sync();
  expect([team.uploads, team.listed]).toEqual([0, 0]);
  editor.grade(['fail']);
  await editor.sync();
  await rater.sync();
  expect(rater.shown()).toBe('fail pass - | - - -');
});

test.each([
  ['has no copy', (team: VerdictTeam) => team.blobs.clear()],
  [
    'checksum is wrong',
    (team: VerdictTeam) => team.blobs.forEach((bytes) => bytes.fill(0, 12, 20)),
  ],
])('verdicts of which the server’s copy is unusable are reported: %s', async (cause, damage) => {
  const team = newTeam();
  const [editor, other] = [await team.join(), await team.join()];
  editor.grade(['pass']);
  await editor.sync();
  damage(team);
  await other.sync();
  await other.sync();
  expect([other.shown(), team.downloads]).toEqual(['- - - | - - -', 1]);
  expect(other.link.unread).toContain(cause);
  other.grade(['pass', 'fail', 'fail']);
  await other.sync();
  expect([other.link.unread, await joinerSees(team)]).toEqual([
    undefined,
    'pass fail fail | - - -',
  ]);
});

test('verdicts that the server has lost stay with their holders until every case is graded again', async () => {
  const team = newTeam();
  const [holder, other] = [await team.join(), await team.join()];
  holder.grade(['pass', 'pass', 'pass']);
  await holder.sync();
  await other.sync();
  holder.grade(['fail', 'fail']);
  await holder.sync();
  team.blobs.delete([...team.blobs.keys()][1]!);
  other.grade(['fail']);
  for (const browser of [other, holder]) await browser.sync();
  await holder.reload();
  expect(holder.shown()).toBe('fail fail pass | - - -');
  expect(other.link.unread).toContain('has no copy');

  other.grade([undefined, 'fail', 'pass']);
  await other.sync();
  expect([other.link.unread, await joinerSees(team)]).toEqual([undefined, holder.shown()]);
});
