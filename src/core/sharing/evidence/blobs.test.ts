import { expect, test } from 'vitest';
import { z } from 'zod';
import { Blobs } from './blobs';

function server(partBytes?: number) {
  const stored = new Map<string, Uint8Array<ArrayBuffer>>();
  const api = {
    putBlob: async (_, hash, content) => void stored.set(hash, content),
    getBlob: async (_, hash) => stored.get(hash)!,
  };
  return { stored, blobs: new Blobs(api, 'dataset', partBytes) };
}

test('a large value goes in parts, and comes back whole', async () => {
  const { stored, blobs } = server(500);
  const value = Array.from({ length: 500 }, (_, at) => `评\ud83d ${at * at}`);
  expect(await blobs.get(await blobs.put(value), z.array(z.string()))).toEqual(value);
  expect(stored.size).toBeGreaterThan(2);
  expect(Math.max(...[...stored.values()].map(({ length }) => length))).toBe(500);
});

test('a value of another shape is damaged', async () => {
  const { blobs } = server();
  const reading = blobs.get(await blobs.put({ n: '1' }), z.object({ n: z.number() }));
  await expect(reading).rejects.toThrow(/damaged \(n: /);
});
