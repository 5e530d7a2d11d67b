import { TeamRefusal, type LinkPreview } from '#core/sharing/protocol/team-api';
import { checkVersion, datasetIn, type Caller } from './access';
import type { Store } from './store/store';

export const badLink = (): TeamRefusal =>
  new TeamRefusal('unknown', 'This link is incomplete or has been ended. Ask for another.');

/** Undefined if the link is of no use to the caller. It changes nothing. */
export async function previewOf(
  store: Store,
  secret: string,
  caller: Caller,
): Promise<LinkPreview | undefined> {
  if (await store.owners.isLink(secret)) return { role: 'owner' };
  const invite = await store.invites.withSecret(secret);
  if (!invite) return undefined;
  const known = await store.members.withToken(invite.dataset, caller.token);
  const member = known?.isRevoked ? undefined : known;
  // People come back by the link that they were sent, long after it was ended.
  if (invite.isRevoked && !member) return undefined;
  const dataset = await datasetIn(store, invite.dataset);
  checkVersion(dataset, caller);
  return { role: invite.role, dataset, member, isEnded: invite.isRevoked };
}
