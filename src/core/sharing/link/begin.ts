// The two ways in which a browser comes to have a shared dataset.
import { encodeStateAsUpdate } from 'yjs';
import type { DatasetContent } from '#core/model/dataset';
import { newId } from '#core/model/ids';
import type { Member } from '../documents';
import { FirstCopy } from '../reading/first-copy';
import { SharedDataset } from '../shared-dataset';
import type { Membership, Person } from '../protocol/team-api';
import { apiFor, type Network, type ServerAccess } from './connection';
import type { DocumentUpdate, KeptShare } from './storage';

export type NewShare = Omit<KeptShare, 'position'>;

function newShare(
  { server, token }: ServerAccess,
  { dataset, member: me }: Membership,
  members: readonly Member[],
  updates: readonly DocumentUpdate[],
): NewShare {
  const { id, isSeeded } = dataset;
  return { share: { server, dataset: id, me, members, isSeeded }, token, updates };
}

/** Makes the dataset on the server and its documents here. The link then uploads them. */
export async function seedShare(
  access: ServerAccess,
  network: Network,
  key: string,
  content: DatasetContent,
  maker: Person,
): Promise<NewShare> {
  const { settings, cases } = content;
  const create = (attempt: string): Promise<Membership> =>
    apiFor(access, network).createDataset({
      key: attempt,
      name: settings.name,
      cases: cases.length,
      maker,
    });
  let membership = await create(key);
  // It was shared before and then made local. The team's dataset has gone its own way since.
  if (membership.dataset.isSeeded) membership = await create(newId());
  const { dataset, member } = membership;
  const shared = new SharedDataset(dataset.id, member.id, [member]);
  shared.seed(content);
  const updates = [...shared.documents].map(([document, doc]) => ({
    document,
    update: encodeStateAsUpdate(doc),
  }));
  return newShare(access, membership, [member], updates);
}

/**
 * Fetches all of a dataset as the server has stored it. Over the socket, the server would encode
 * each document and the provider would then encode it again.
 */
export async function fetchShare(
  access: ServerAccess,
  network: Network,
  membership: Membership,
  onProgress: (done: number, total: number) => void,
): Promise<NewShare & { readonly content: DatasetContent }> {
  const { dataset } = membership;
  const api = apiFor(access, network);
  const members = await api.members(dataset.id);
  const copy = new FirstCopy(dataset.id, members);
  const total = copy.common.length + copy.pages.length;
  let done = 0;
  const take = async (document: string, after?: Promise<unknown>): Promise<DocumentUpdate[]> => {
    const [updates] = await Promise.all([api.storedUpdates(dataset.id, document), after]);
    copy.take(document, updates);
    onProgress(++done, total);
    return updates.map((update) => ({ document, update }));
  };
  const common = Promise.all(copy.common.map((document) => take(document)));
  const pages = Promise.all(copy.pages.map((document) => take(document, common)));
  const updates = (await Promise.all([common, pages])).flat(2);
  return { ...newShare(access, membership, members, updates), ...copy.finish() };
}
