import type { Listed } from '#core/sharing/protocol/team-api';
import { database, type TeamRecord } from '#storage/database';
import { listDatasets, type ListedDataset } from '#storage/datasets';
import { hasUnsent } from '#storage/sharing/shares';
import { watchStorage } from '#workbench/session/datasets';
import { teamAt } from './team-calls';

export { forgetTeam } from '#storage/sharing/teams';

export interface Team extends TeamRecord {
  /** The server's ids of the datasets that this browser has, in the trash too. */
  readonly held: readonly string[];
}

async function readTeams(): Promise<Team[]> {
  const [teams, shares] = await Promise.all([database.teams.toArray(), database.shares.toArray()]);
  return teams.map((team) => ({
    ...team,
    held: shares.filter(({ server }) => server === team.server).map(({ dataset }) => dataset),
  }));
}

export function watchTeams(report: (teams: readonly Team[]) => void): () => void {
  // Storage that cannot be read has a banner of its own.
  return watchStorage(readTeams, ({ value = [] }) => report(value));
}

export type Unsent = Pick<ListedDataset, 'id' | 'name'>;

async function readUnsent(): Promise<Unsent[]> {
  const found: Unsent[] = [];
  for (const { id, name, server, deletedAt } of await listDatasets()) {
    const share = server && deletedAt === undefined && (await database.shares.get(id));
    if (share && (await hasUnsent(share))) found.push({ id, name });
  }
  return found;
}

/** The shared datasets with edits that the team may lack. */
export function watchUnsent(report: (datasets: readonly Unsent[]) => void): () => void {
  return watchStorage(readUnsent, ({ value = [] }) => report(value));
}

/** Those that this browser may open. */
export function datasetsOn(team: TeamRecord, signal: AbortSignal): Promise<Listed[]> {
  return teamAt(team, signal)('datasets');
}
