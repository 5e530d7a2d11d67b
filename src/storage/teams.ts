import { newToken } from '#core/sharing/team-api';
import { announce } from './channel';
import { database, type TeamRecord } from './database';

/** The first call makes the token, in a transaction so that two tabs get the same one. */
export async function keepTeam(
  server: string,
  changes?: Partial<Omit<TeamRecord, 'server'>>,
): Promise<TeamRecord> {
  const { teams } = database;
  const team = await database.transaction('rw', teams, async () => {
    const kept = { server, token: newToken(), ...(await teams.get(server)), ...changes };
    await teams.put(kept);
    return kept;
  });
  announce(server);
  return team;
}

/** Its datasets here have tokens of their own, and stay shared. */
export async function forgetTeam(server: string): Promise<void> {
  await database.teams.delete(server);
  announce(server);
}
