import { expect, test, vi } from 'vitest';
import { writeCells } from '#core/commands/cells';
import { startingDraft } from '#core/commands/testing/random-commands';
import { mostAtOnce } from '#core/model/change';
import { Workbench } from '#workbench/session/workbench';
import { withWorker } from '#workbench/session/workers';
import { openSheet, settle } from '../testing/memory-storage';
import { updateFromSuite } from './update-from-suite';

vi.stubGlobal('localStorage', { getItem: () => null });
vi.mock('#workbench/session/workers', () => ({ withWorker: vi.fn() }));
vi.mock('../../workers/update-worker?worker', () => ({ default: Object }));

test('an update is outdated by an edit that is made while it waits for its turn', async () => {
  const cases = Array.from({ length: mostAtOnce + 1 }, (_, order) => {
    return { id: `c${order}`, order, cells: {} };
  });
  const { sheet } = await openSheet({ ...startingDraft().content, cases });
  const workbench = new Workbench(sheet, { rater: { id: 'me' } });
  const writes = cases.map(({ id }) => ({ id, column: 'question', text: 'del repo' }));
  vi.mocked(withWorker).mockImplementation((_, task) => {
    void sheet.inTurn(async () => {
      await settle();
      sheet.dispatch((draft) => writeCells(draft, [{ id: 'c0', column: 'answer', text: 'mío' }]));
      return true;
    });
    return task({
      make: async (_, __, onPage) => onPage(writeCells(sheet.draft, writes).assignments),
    } as never);
  });
  const previewed = { choices: {} as never, revision: workbench.state.draftRevision };
  const { signal } = new AbortController();
  expect(await updateFromSuite(workbench, {} as never, previewed, signal)).toBe('outdated');
  expect(sheet.draft.case('c0')?.cells).toEqual({ answer: 'mío' });
});
