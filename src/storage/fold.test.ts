import { expect, test, vi } from 'vitest';
import { database } from './database';
import { foldJournal } from './fold';

vi.spyOn(database.bases, 'get').mockRejectedValue(new Error('Folding.'));
const foldThrough = (seen: number) => foldJournal('d', { seen } as never, undefined);

test('a fold does not pass the last entry that a link has checked', async () => {
  vi.spyOn(database.shares, 'get').mockResolvedValue(undefined);
  const position = vi.spyOn(database.linkNotes, 'get');
  position.mockResolvedValue({ datasetId: 'd', key: 'position', value: 4 });
  expect(await foldThrough(5)).toBe('later');
  await expect(foldThrough(4)).rejects.toThrow('Folding.');
  position.mockResolvedValue(undefined);
  await expect(foldThrough(5)).rejects.toThrow('Folding.');
});

test('nor the last entry that a shared dataset’s link has sent', async () => {
  vi.spyOn(database.linkNotes, 'get').mockResolvedValue(undefined);
  vi.spyOn(database.shares, 'get').mockResolvedValue({ position: 4 } as never);
  expect(await foldThrough(5)).toBe('later');
  await expect(foldThrough(4)).rejects.toThrow('Folding.');
});
