import fc from 'fast-check';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { Reports } from './reports';
import type { LinkState } from './status';

beforeEach(() => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
});

const first = { phase: 'connecting', position: 0, presence: [] } as unknown as LinkState;

test('a tab hears "synced" only while it holds and with its position, and in the end hears it', () => {
  const phase = fc.constantFrom('synced', 'syncing', 'offline');
  fc.assert(
    fc.property(fc.array(fc.tuple(phase, fc.nat(2), fc.nat(300))), (steps) => {
      let state = first;
      const heard: Partial<LinkState> = {};
      const report = () => void Object.assign(heard, reports.newsIn(state, []));
      const reports = new Reports(report);
      for (const [phase, entries, pause] of steps) {
        state = { ...state, phase, position: state.position + entries };
        report();
        if (heard.phase === 'synced') expect(heard).toEqual(state);
        else expect(heard.phase).toBe(phase === 'synced' ? 'syncing' : phase);
        vi.advanceTimersByTime(pause);
      }
      vi.runAllTimers();
      if (steps.length > 0) expect(heard.phase).toBe(state.phase);
    }),
    { seed: 17 },
  );
});

test('a lone tab does not hear of its own cursor, and a second one does', () => {
  const reports = new Reports(() => undefined);
  reports.newsIn(first, ['a']);
  vi.runAllTimers();
  const presence = [{ member: 'm', tab: 'a', cell: { row: '1', column: 'q' } }];
  expect(reports.newsIn({ ...first, presence }, ['a'])).toEqual({});
  expect(reports.newsIn({ ...first, presence }, ['a', 'b'])).toEqual({ presence });
});
