import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  listOf,
  seeded,
  startingDraft,
  take,
  variantStep,
} from '#core/commands/testing/random-commands';
import { Draft } from '#core/model/draft';
import { atOnce } from '#core/model/lists/steps';
import { UndoHistory } from '#core/model/edits/undo';
import { pagesAfter } from './fold-plan';
import { openPage } from './open-pages';
import { packPage, paginate } from './pages';

test('folding, at any points, changes nothing', () => {
  const property = fc.property(listOf(fc.tuple(variantStep, fc.nat(4))), (steps) => {
    const [memory, history] = [startingDraft(), new UndoHistory()];
    let base = memory.content;
    // A page for each case, so that some are emptied and some left alone.
    let pages = base.cases.flatMap((each, number) => paginate('d', [each], number));
    let journal = [];
    const load = () => {
      const draft = new Draft({ ...base, cases: pages.flatMap((page) => page.cases) });
      for (const assignments of journal) draft.apply(assignments);
      return draft;
    };
    for (const [each, roll] of steps) {
      journal.push(take(memory, history, each)?.assignments ?? []);
      if (roll > 0) continue;
      const draft = load();
      pages = atOnce(pagesAfter('d', draft.cases, pages))
        .map(packPage)
        .map(openPage);
      expect(new Set(pages.map(({ number }) => number)).size).toBe(pages.length);
      base = draft.content;
      journal = [];
      expect(pages.flatMap((page) => page.cases)).toHaveLength(memory.caseCount);
      const again = atOnce(pagesAfter('d', load().cases, pages));
      expect(again.filter((page) => !pages.includes(page))).toEqual([]);
    }
    expect(load().content).toStrictEqual(memory.content);
  });
  fc.assert(property, seeded);
}, 60_000);
