import { readPreferences, updatePreferences } from '#storage/preferences';
import { keepTeam } from '#storage/teams';
import { joinShared } from './sharing-start';
import { teamAt } from './team-calls';

/** Gives the dataset's id here, or nothing for the owner's link. */
export async function joinByLink(
  { server, secret }: { server: string; secret: string },
  name: string,
  signal: AbortSignal,
): Promise<string | undefined> {
  const { rater } = await readPreferences();
  const call = teamAt(await keepTeam(server), signal);
  const { token, membership } = await call('join', secret, { name, rater: rater.id });
  await updatePreferences({ rater: { ...rater, name } });
  if (membership) return joinShared({ server, token }, membership, signal, () => undefined);
  await keepTeam(server, { token, isOwner: true });
  return undefined;
}
