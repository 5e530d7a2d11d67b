// The two ways in which a browser comes to have a shared dataset.
import { applyUpdate, encodeStateAsUpdate } from 'yjs';
import type { DatasetContent } from '#core/model/dataset';
import { newId } from '#core/model/ids';
import type { Member } from '../documents';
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
  const { dataset, member } = membership;
  const api = apiFor(access, network);
  const members = await api.members(dataset.id);
  const shared = new SharedDataset(dataset.id, member.id, members);
  const { documents } = shared;
  let done = 0;
  const fetched = [...documents].map(async ([document, doc]) => {
    const updates = await api.storedUpdates(dataset.id, document);
    doc.transact(() => {
      for (const update of updates) applyUpdate(doc, update);
    });
    onProgress(++done, documents.size);
    return updates.map((update) => ({ document, update }));
  });
  const made = newShare(access, membership, members, (await Promise.all(fetched)).flat());
  return { ...made, content: shared.join(), unsettled: shared.unsettled };
}
