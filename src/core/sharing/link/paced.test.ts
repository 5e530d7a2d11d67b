import { expect, onTestFinished, test, vi } from 'vitest';
import { paced } from './paced';

test('a change passes at once, and of those right after it the last passes later', () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const told: number[] = [];
  let value = 0;
  const tell = () => void told.push(pace(value));
  const pace = paced<number>(200, tell);
  for (value of [1, 2, 3]) tell();
  expect(told).toEqual([1, 1, 1]);
  vi.runAllTimers();
  expect(told.slice(3)).toEqual([3, 3]);
});
