import { FolderOffline, type ServedFolder } from '#core/folder/protocol';
import { messageOf } from '#core/model/problem';
import { describeStorageFailure } from '#storage/failures';
import { folderServer } from '#storage/folder/folder-client';
import type { Reading } from '#workbench/session/datasets';
import { openServedSuite } from './linking';

const retryMs = 700;
const rereadingMs = 30_000;
const listingMs = 2000;

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

export const readServedFolder = (): Promise<ServedFolder> => folderServer.list();

/** Reports the folder's suites as they come and go, until the signal aborts. */
export async function watchServedFolder(
  signal: AbortSignal,
  report: (reading: Reading<ServedFolder>) => void,
): Promise<void> {
  for (let isFirst = true; !signal.aborted; isFirst = false) {
    const start = performance.now();
    if (isFirst || !document.hidden) {
      await readServedFolder().then(
        (value) => report({ value }),
        (error: unknown) =>
          report(error instanceof FolderOffline ? {} : { failure: messageOf(error) }),
      );
    }
    // Listing walks the whole folder, which a large repository must not pay for all the time.
    await pause(Math.max(listingMs, 20 * (performance.now() - start)));
  }
}

interface Obstacle {
  readonly text: string;
  readonly isUnserved: boolean;
}

async function keyOf(path: string): Promise<string> {
  const folder = await readServedFolder();
  const suite = folder.suites.find((each) => each.path === path);
  if (!suite) throw new FolderOffline(`${folder.path} is served, and has no suite “${path}”.`);
  return suite.key;
}

/**
 * The dataset of the suite at a path from the served folder. Whatever keeps it from opening is
 * reported, and it is tried again when that may have been mended.
 */
export async function openWhenReadable(
  path: string,
  signal: AbortSignal,
  report: (obstacle: Obstacle) => void,
): Promise<string> {
  let key: string | undefined;
  let tried: { state: string; until: number } | undefined;
  for (;;) {
    signal.throwIfAborted();
    try {
      key ??= await keyOf(path);
      const state = JSON.stringify(await folderServer.state(key));
      // A large suite is seldom read again while its files stay the same.
      if (state !== tried?.state || performance.now() > tried.until) {
        tried = { state, until: performance.now() + rereadingMs };
        return await openServedSuite(key, signal);
      }
    } catch (error) {
      const isUnserved = error instanceof FolderOffline;
      // The next server on this port may have another folder.
      if (isUnserved) key = tried = undefined;
      report({ text: describeStorageFailure(error), isUnserved });
    }
    await pause(retryMs);
  }
}
