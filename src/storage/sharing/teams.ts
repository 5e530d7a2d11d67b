import { newToken } from '#core/sharing/protocol/team-api';
import { announce } from '../channel';
import { database, type TeamRecord } from '../database';

/** A server that was forgotten still knows this browser by the token that its datasets have. */
export async function tokenFor(server: string): Promise<string> {
  const { teams, shares } = database;
  return ((await teams.get(server)) ?? (await shares.get({ server })))?.token ?? newToken();
}

/** The first call makes the token, in a transaction so that two tabs get the same one. */
export async function keepTeam(
  server: string,
  changes?: Partial<Omit<TeamRecord, 'server'>>,
): Promise<TeamRecord> {
  const { teams, shares } = database;
  const team = await database.transaction('rw', teams, shares, async () => {
    const kept = {
      server,
      token: await tokenFor(server),
      ...(await teams.get(server)),
      ...changes,
    };
    await teams.put(kept);
    return kept;
  });
  announce(server);
  return team;
}

/** Its datasets here keep the token, and stay shared. */
export async function forgetTeam(server: string): Promise<void> {
  await database.teams.delete(server);
  announce(server);
}
