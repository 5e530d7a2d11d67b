import { expose } from 'comlink';
import { readFirst } from '#core/folder/link/first-reading';
import { Link } from '#core/folder/link/link';
import {
  linkChannelName,
  type Answer,
  type FolderMessage,
  type Question,
} from '#core/folder/link/messages';
import type { LinkRequest } from '#core/folder/link-status';
import { newFolderFiles } from '#core/folder/new-folder';
import { newId } from '#core/model/ids';
import { openChannel } from '#storage/channel';
import { describeStorageFailure } from '#storage/failures';
import { folderServer } from '#storage/folder-client';
import { loadDataset } from '#storage/journal';
import { StoredLinkOf, storeLink } from '#storage/links';

const pollMs = 200;
const offlinePollMs = 500;

/** Keeps the dataset's link until this worker is ended. */
async function keepLink(datasetId: string, suite: string): Promise<never> {
  const channel = new BroadcastChannel(linkChannelName(datasetId));
  const post = (message: FolderMessage): void => channel.postMessage(message);
  const report = (answer?: Answer): void =>
    post({ kind: 'report', status: link.status, isBehind: link.isBehind, answer });
  const link = new Link(suite, folderServer, new StoredLinkOf(datasetId), () => report());
  /** By id, since a tab asks again when a worker starts. */
  const questions = new Map<string, Question<LinkRequest>>();
  let hasNews = false;
  let wake = (): void => undefined;
  const onNews = (): void => {
    hasNews = true;
    wake();
  };
  openChannel((moved) => moved === datasetId && onNews());
  channel.onmessage = ({ data }: MessageEvent<FolderMessage>) => {
    if (data.kind === 'hello' && link.status) report();
    if (data.kind !== 'question') return;
    questions.set(data.id, data);
    onNews();
  };
  post({ kind: 'ready' });

  for (let pollAt = 0; ;) {
    hasNews = false;
    const asked = [...questions.values()];
    await link.send();
    if (performance.now() >= pollAt) {
      await link.poll();
      pollAt = performance.now() + (link.status?.phase === 'offline' ? offlinePollMs : pollMs);
    }
    for (const { id, request } of asked) {
      const failure = await (request &&
        link.ask(request).then(() => undefined, describeStorageFailure));
      questions.delete(id);
      report({ id, failure });
    }
    await new Promise<void>((resolve) => {
      const timer = setTimeout(resolve, hasNews ? 0 : pollAt - performance.now());
      wake = () => resolve(clearTimeout(timer));
    });
  }
}

export interface OpenedSuite {
  readonly id: string;
  readonly caseCount: number;
  readonly notices: readonly string[];
}

async function openSuite(suite: string): Promise<OpenedSuite> {
  const id = newId();
  const reading = await readFirst(folderServer, suite);
  await storeLink(id, suite, reading, true);
  return { id, caseCount: reading.content.cases.length, notices: reading.notices };
}

/** Past `onWriting` it must not be ended, or the files would be left without their link. */
async function saveToFolder(
  datasetId: string,
  folder: string,
  onWriting: () => unknown,
): Promise<void> {
  const { content } = (await loadDataset(datasetId)).draft;
  const files = newFolderFiles(content);
  await onWriting();
  const { key } = await folderServer.create(folder, files);
  await storeLink(datasetId, key, await readFirst(folderServer, key, content), false);
}

const linkWork = { keepLink, openSuite, saveToFolder };
export type LinkWork = typeof linkWork;

expose(linkWork);
