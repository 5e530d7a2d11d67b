import { expose } from 'comlink';
import type { Answer } from '#core/folder/link/messages';
import { newId } from '#core/model/ids';
import { messageOf } from '#core/model/problem';
import { fetchShare, seedShare } from '#core/sharing/link/begin';
import type { OpenCompanion } from '#core/sharing/link/companion';
import type { Network, ServerAccess } from '#core/sharing/link/connection';
import {
  shareChannelName,
  tabLockName,
  type ShareMessage,
  type ShareRequest,
} from '#core/sharing/link/messages';
import { Reports } from '#core/sharing/link/reports';
import { ShareLink } from '#core/sharing/link/share-link';
import type { Whereabouts } from '#core/sharing/link/status';
import type { Membership, Person } from '#core/sharing/protocol/team-api';
import { VerdictSharing } from '#core/sharing/verdicts/verdict-sharing';
import { openChannel } from '#storage/channel';
import { loadDataset } from '#storage/journal';
import { keepingUploads, Reuploads } from '#storage/sharing/kept-uploads';
import { EvalSharing } from '#storage/sharing/evals/eval-sharing';
import { StoredVerdictsOf } from '#storage/sharing/shared-verdicts';
import { StoredShareOf, storeShare } from '#storage/sharing/shares';

const network: Network = { fetch, WebSocket };
const companions: readonly OpenCompanion[] = [
  (context) => new VerdictSharing(keepingUploads(context), new StoredVerdictsOf(context)),
  (context) => new EvalSharing(keepingUploads(context)),
  (context) => new Reuploads(context),
];

function answerTo(link: ShareLink, id: string, request?: ShareRequest): Answer {
  try {
    const requests = link.requests as Record<ShareRequest['name'], (...given: never[]) => unknown>;
    return { id, reply: request && requests[request.name](...(request.given as never[])) };
  } catch (error) {
    return { id, failure: messageOf(error) };
  }
}

/** Keeps the dataset's link until this worker is ended. */
async function keepShare(datasetId: string): Promise<never> {
  const channel = new BroadcastChannel(shareChannelName(datasetId));
  const post = (message: ShareMessage): void => channel.postMessage(message);
  const tabs = new Map<string, Whereabouts>();
  let link: ShareLink | undefined;
  let storage: StoredShareOf | undefined;
  const reports = new Reports(() => report());
  let onMoved = (): void => undefined;

  function report(answer?: Answer): void {
    if (!link) return;
    const state = reports.newsIn(link.state, [...tabs.keys()]);
    if (answer ?? Object.keys(state).length > 0) post({ kind: 'report', state, answer });
  }

  function place(tab: string, whereabouts: Whereabouts): void {
    if (!tabs.has(tab)) {
      void navigator.locks.request(tabLockName(tab), () => {
        tabs.delete(tab);
        link?.showTabs(tabs);
      });
    }
    tabs.set(tab, whereabouts);
    link?.showTabs(tabs);
  }

  const datasets = openChannel((moved) => {
    if (moved !== datasetId) return;
    storage?.forgetJournal();
    link?.wake();
    onMoved();
  });
  channel.onmessage = ({ data }: MessageEvent<ShareMessage>) => {
    if (data.kind === 'offline') link?.onNetworkLost();
    if (data.kind === 'online' && !link?.state.share.stop) link?.requests.retry();
    if (data.kind === 'whereabouts') place(data.tab, data.whereabouts);
    if (data.kind === 'question' && link) report(answerTo(link, data.id, data.request));
    if (data.kind !== 'hello') return;
    reports.forget();
    report();
  };

  for (;;) {
    const hasMoved = new Promise<void>((resolve) => (onMoved = resolve));
    storage = new StoredShareOf(datasetId, datasets);
    const loaded = await storage.load();
    if (!loaded) {
      post({ kind: 'report' });
      await hasMoved;
      continue;
    }
    reports.forget();
    link = new ShareLink(loaded, { datasetId, storage, network, companions, onChange: report });
    link.showTabs(tabs);
    post({ kind: 'ready' });
    report();
    await link.ended;
    link = undefined;
  }
}

async function share(datasetId: string, access: ServerAccess, maker: Person): Promise<void> {
  const { draft, seen } = await loadDataset(datasetId);
  const made = await seedShare(access, network, datasetId, draft.content, maker);
  await storeShare(datasetId, { ...made, position: seen });
}

async function join(
  access: ServerAccess,
  membership: Membership,
  onProgress: (done: number, total: number) => void,
): Promise<string> {
  const id = newId();
  const { content, ...fetched } = await fetchShare(access, network, membership, onProgress);
  await storeShare(id, { ...fetched, position: 0 }, content);
  return id;
}

const shareWork = { keepShare, share, join };
export type ShareWork = typeof shareWork;

expose(shareWork);
