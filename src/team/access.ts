import { messageOf } from '#core/model/problem';
import { quoted } from '#core/model/wording';
import { TeamRefusal, type Membership, type SharedDataset } from '#core/sharing/protocol/team-api';
import type { Allowances, TeamLimits } from './limits';
import { StoreRefusal } from './store/database';
import type { Store } from './store/store';

/** What the parts of one server share. */
export interface Team {
  readonly store: Store;
  readonly limits: TeamLimits;
  readonly allowances: Allowances;
  readonly log: (line: string) => void;
}

export interface Caller {
  readonly token: string;
  readonly dataVersion: number;
}

export function callerWith(token = '', dataVersion: unknown): Caller {
  if (!/^[\w-]{43,64}$/.test(token)) throw new TeamRefusal('unknown', 'A token is needed.');
  if (typeof dataVersion !== 'string' || !/^[1-9]\d{0,5}$/.test(dataVersion)) {
    throw new TeamRefusal('invalid', 'A client must state its data version.');
  }
  return { token, dataVersion: Number(dataVersion) };
}

export const noDataset = (): TeamRefusal =>
  new TeamRefusal('gone', 'This dataset is not on the team server. It may have been deleted.');

export const revoked = (): TeamRefusal =>
  new TeamRefusal('revoked', 'The owner has ended your access to this dataset.');

export function checkVersion({ name, dataVersion }: SharedDataset, caller: Caller): void {
  if (caller.dataVersion >= dataVersion) return;
  throw new TeamRefusal(
    'outdated',
    `${quoted(name)} was shared by a newer Goldsheet: its data is version ${dataVersion}, and ` +
      `this one reads up to ${caller.dataVersion}. Update Goldsheet. Nothing was changed.`,
  );
}

/** Without what only the server needs. */
export function summaryOf({ id, name, dataVersion, isSeeded }: SharedDataset): SharedDataset {
  return { id, name, dataVersion, isSeeded };
}

export async function datasetIn(store: Store, id: string): Promise<SharedDataset> {
  const dataset = await store.datasets.get(id);
  if (!dataset) throw noDataset();
  return summaryOf(dataset);
}

/** The one check before anything in a dataset, over HTTP or a socket. */
export async function membershipOf(store: Store, id: string, caller: Caller): Promise<Membership> {
  const dataset = await datasetIn(store, id);
  const member = await store.members.withToken(id, caller.token);
  if (!member) throw new TeamRefusal('unknown', 'You are not a member of this dataset.');
  if (member.isRevoked) throw revoked();
  checkVersion(dataset, caller);
  return { dataset, member };
}

/** The server's own faults are logged, and a client learns only that it may try again. */
export function refusalFor(error: unknown, log: Team['log']): TeamRefusal {
  if (error instanceof TeamRefusal) return error;
  if (error instanceof StoreRefusal) return new TeamRefusal(error.reason, error.message);
  log(`A request failed: ${messageOf(error)}`);
  return new TeamRefusal('unavailable', 'The team server could not do that just now.');
}
