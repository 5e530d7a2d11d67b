import { expose } from 'comlink';
import { readBeside, readFirst } from '#core/folder/link/first-reading';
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
import { shareChannelName, type ShareMessage } from '#core/sharing/link/messages';
import { openChannel } from '#storage/channel';
import { database } from '#storage/database';
import { describeStorageFailure } from '#storage/failures';
import { folderServer } from '#storage/folder/folder-client';
import { loadDataset } from '#storage/journal';
import { StoredLinkOf, storeLink } from '#storage/folder/links';

const pollMs = 200;
const offlinePollMs = 500;
const teamWaitMs = 20_000;

/**
 * After an absence the team's edits come first. A pull that differs is then a conflict here, and
 * overwrites nobody. Resolves at once for a dataset that is not shared, or whose server is away.
 */
async function whenTeamHasArrived(datasetId: string): Promise<void> {
  const share = await database.shares.get(datasetId).catch(() => undefined);
  if (!share || share.stop) return;
  const channel = new BroadcastChannel(shareChannelName(datasetId));
  await new Promise((resolve) => {
    setTimeout(resolve, teamWaitMs);
    channel.onmessage = ({ data }: MessageEvent<ShareMessage>) => {
      const phase = data.kind === 'report' && (data.state ? data.state.phase : 'stopped');
      if (phase && phase !== 'connecting' && phase !== 'syncing') resolve(phase);
    };
    channel.postMessage({ kind: 'hello' } satisfies ShareMessage);
  });
  channel.close();
}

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
  await whenTeamHasArrived(datasetId);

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

async function linkToSuite(datasetId: string, suite: string): Promise<void> {
  const { content } = (await loadDataset(datasetId)).draft;
  await storeLink(datasetId, suite, await readBeside(folderServer, suite, content), false);
}

const linkWork = { keepLink, openSuite, saveToFolder, linkToSuite };
export type LinkWork = typeof linkWork;

expose(linkWork);
