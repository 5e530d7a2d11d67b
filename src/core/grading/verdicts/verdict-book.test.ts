import fc from 'fast-check';
import { expect, test } from 'vitest';
import { listOf, seeded, startingDraft, step, take } from '#core/commands/testing/random-commands';
import { saveCriterion } from '#core/commands/criteria';
import { draftOf } from '#core/coverage/testing/draft';
import { adopt } from '#core/model/edits/adopt';
import { mostAtOnce } from '#core/model/change';
import { atOnce } from '#core/model/lists/steps';
import { UndoHistory } from '#core/model/edits/undo';
import { foresee } from './foresee';
import { prepareInputs } from './verdict-keys';
import { count, emptyTally } from '../tally';
import { VerdictBook } from './verdict-book';

const outcomes = [
  { status: 'pass', score: 1 },
  { status: 'fail', score: 0.25 },
  { status: 'error' },
  { status: 'skip' },
] as const;

/** Makes an edit count as large. */
const padding = Array(mostAtOnce + 1).fill({ to: 'setting', field: 'name' });

test('tallies equal a recount, and no verdict is shown on inputs that it did not judge', () => {
  const action = fc.constantFrom(
    ...'edit edit edit grade grade grade blank unblank fork fork adopt adopt'.split(' '),
  );
  let compared = 0;
  const property = fc.property(listOf(fc.tuple(action, step)), (events) => {
    const [draft, history] = [startingDraft(), new UndoHistory()];
    const book = new VerdictBook(draft);
    const unblanks = [];
    let forked;
    /** The last batch, which no later one can have pushed off the shelf. */
    let graded = new Set();
    for (const [action, each] of events) {
      const criterion = draft.criteria[each.place % draft.criteria.length];
      const cases = draft.cases.slice(each.row % 3).filter(({ output }) => output);
      const caseIds = cases.map(({ id }) => id);
      if (action === 'edit') {
        const assignments = take(draft, history, each)?.assignments ?? [];
        forked?.meanwhile.push(...assignments);
        book.follow(assignments);
      }
      if (action === 'fork') {
        const fork = draft.fork();
        const assignments = take(fork, new UndoHistory(), each)?.assignments ?? [];
        atOnce(foresee(book, fork));
        forked = { fork, assignments, meanwhile: [] };
      }
      if (action === 'adopt' && forked) {
        atOnce(adopt(draft, forked));
        book.follow(forked.assignments.concat(padding));
        forked = undefined;
      }
      if (action === 'unblank') unblanks.shift()?.();
      if (action === 'blank' && criterion) unblanks.push(book.blank([criterion.id], caseIds));
      if (action === 'grade' && criterion) {
        const { key, fingerprintOf } = prepareInputs(criterion, draft.columns);
        const fingerprints = cases.map((testCase) => fingerprintOf(testCase));
        const verdicts = fingerprints.map((judged, index) => ({
          ...outcomes[(each.row + index) % 4],
          reason: `${key} ${judged}`,
        }));
        book.add({ criterionKey: key, caseIds, fingerprints, verdicts });
        graded = new Set(caseIds.map((id, at) => `${id} ${key} ${fingerprints[at]}`));
      }
      for (const shown of draft.criteria) {
        const { key, fingerprintOf } = prepareInputs(shown, draft.columns);
        const recount = emptyTally();
        for (const testCase of draft.cases) {
          const verdict = book.get(shown.id, testCase.id);
          const mark = `${testCase.id} ${key} ${fingerprintOf(testCase)}`;
          if (testCase.output && graded.has(mark) && !book.isAwaited(shown.id, testCase.id))
            expect(verdict).toBeDefined();
          if (!verdict) continue;
          expect(verdict.reason).toBe(`${key} ${fingerprintOf(testCase)}`);
          count(recount, verdict);
          compared++;
        }
        expect(book.tally(shown.id)).toEqual(recount);
      }
    }
  });
  fc.assert(property, seeded);
  expect(compared).toBeGreaterThan(1000);
}, 60_000);

test('a verdict that comes while its version is not in use replaces the one before', () => {
  const judge = { type: 'judge', model: 'm', rubric: 'Polite?' };
  const draft = draftOf(['q'], [{ q: '¿uno?', output: 'sí' }], [judge]);
  const book = new VerdictBook(draft);
  const first = draft.criteria[0]!;
  const { key, fingerprintOf } = prepareInputs(first, draft.columns);
  const batch = {
    criterionKey: key,
    caseIds: ['c0'],
    fingerprints: [fingerprintOf(draft.cases[0]!)],
  };
  const use = (rubric: string) => {
    const config = { ...first.config, rubric };
    book.follow(draft.apply(saveCriterion(draft, config, first.id).assignments));
  };
  book.add({ ...batch, verdicts: [{ status: 'error', reason: '500' }] });
  use('Kind?');
  book.add({ ...batch, verdicts: [{ status: 'pass', score: 1, reason: 'It is.' }] });
  use('Polite?');
  expect(book.get(first.id, 'c0')?.status).toBe('pass');
  expect(book.tally(first.id)).toMatchObject({ pass: 1, error: 0 });
});
