// The two ways in which a browser comes to have a shared dataset.
import type { DatasetContent } from '#core/model/dataset';
import { newId } from '#core/model/ids';
import type { Member } from '../documents';
import { SharedDataset } from '../shared-dataset';
import { TeamRefusal, type Membership, type Person } from '../team-api';
import { apiFor, Connection, type Network, type ServerAccess } from './connection';
import type { DocumentUpdate, KeptShare } from './storage';
import { UpdateLog } from './update-log';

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
  const log = new UpdateLog();
  log.watch(shared.documents);
  shared.seed(content);
  return newShare(access, membership, [member], log.take());
}

/** Fetches all of a dataset. */
export async function fetchShare(
  access: ServerAccess,
  network: Network,
  membership: Membership,
  onProgress: (done: number, total: number) => void,
): Promise<NewShare & { readonly content: DatasetContent }> {
  const { dataset, member } = membership;
  const shared = new SharedDataset(dataset.id, member.id, [member]);
  let members: readonly Member[] = [member];
  const log = new UpdateLog();
  let connection: Connection | undefined;
  try {
    await new Promise<void>((resolve, reject) => {
      connection = new Connection({ ...access, dataset: dataset.id }, shared, network, {
        onMembers: (all) => {
          members = all;
          log.watch(shared.documents);
        },
        onRefusal: reject,
        onChange: () => {
          if (connection?.hasFailed)
            reject(new TeamRefusal('unavailable', `The connection to ${access.server} was lost.`));
          else if (connection?.hasArrived) resolve();
          else if (connection) onProgress(...connection.progress);
        },
      });
    });
  } finally {
    connection?.close();
  }
  const content = shared.join();
  return {
    ...newShare(access, membership, members, log.take()),
    content,
    unsettled: shared.unsettled,
  };
}
