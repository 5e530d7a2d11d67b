import { Problem } from '#core/model/problem';
import type { ServerAccess } from '#core/sharing/link/connection';
import {
  TeamRefusal,
  type JoinLink,
  type LinkPreview,
  type Listed,
  type Membership,
  type Person,
} from '#core/sharing/protocol/team-api';
import { setDeleted } from '#storage/datasets';
import { readPreferences, updatePreferences } from '#storage/preferences';
import { keepTeam, tokenFor } from '#storage/sharing/teams';
import { joinShared, shareWorkers } from './sharing-start';
import { teamAt, teamWorkers } from './team-calls';

/** The share of the dataset that has come, from 0 to 1. */
type OnProgress = (fetched: number) => void;

/** Why this page cannot work with that server. */
export function obstacleTo(server: string): string | undefined {
  if (!isSecureContext) {
    return 'Shared datasets need HTTPS, and this address is plain HTTP. Whoever runs the server can give it a certificate or put it behind a proxy.';
  }
  const isPlain = server.startsWith('http:') && !isOnThisComputer(server);
  if (!isPlain || location.protocol !== 'https:') return undefined;
  return `A page on HTTPS cannot reach ${server}, which is plain HTTP. That server needs HTTPS too.`;
}

export function isOnThisComputer(address: string): boolean {
  return /^https?:\/\/(127(\.\d+){3}|localhost|\[::1\])([:/]|$)/.test(address);
}

export async function ownName(): Promise<string | undefined> {
  return (await readPreferences()).rater.name;
}

/** Joining sets the name, but it can have been emptied since. */
export async function ownerAsPerson(): Promise<Person> {
  const { id, name = 'Owner' } = (await readPreferences()).rater;
  return { name, rater: id };
}

/** It stores nothing, here or there. */
export async function previewLink(
  { server, secret }: JoinLink,
  signal: AbortSignal,
): Promise<LinkPreview> {
  const obstacle = obstacleTo(server);
  if (obstacle) throw new Problem(obstacle);
  return teamAt({ server, token: await tokenFor(server) }, signal)('previewLink', secret);
}

async function fetchCopy(
  access: ServerAccess,
  membership: Membership,
  signal: AbortSignal,
  onProgress: OnProgress,
): Promise<string> {
  onProgress(0);
  // The sheet waits for this code. A failure is met again, and shown, there.
  import('./shared-sheet').catch(() => undefined);
  const id = await joinShared(access, membership, signal, (done, total) =>
    onProgress(done / Math.max(total, 1)),
  );
  await setDeleted(id, false);
  return id;
}

/** Starts the workers that `joinByLink` uses in a row. Returns a function that ends the unused. */
export function prepareToJoin(): () => void {
  const endings = [teamWorkers.prepare(2), shareWorkers.prepare(1)];
  return () => endings.forEach((end) => end());
}

interface Joining {
  readonly link: JoinLink;
  readonly name: string;
  /** Leaves the answers that the dataset has from this browser under another rater. */
  readonly isNewRater?: boolean;
}

/** Gives the dataset's id here, or nothing for the owner's link. It is safe to repeat. */
export async function joinByLink(
  { link, name, isNewRater }: Joining,
  signal: AbortSignal,
  onProgress: OnProgress,
): Promise<string | undefined> {
  const { server, secret } = link;
  const { dataset, member, isEnded } = await previewLink(link, signal);
  // Kept first: if the reply is lost, the next attempt is the same member's.
  const team = await keepTeam(server);
  if (isEnded && dataset && member) return fetchCopy(team, { dataset, member }, signal, onProgress);
  const { rater } = await readPreferences();
  const { token, membership } = await teamAt(team, signal)('join', secret, {
    name,
    // The same each time, since they may have to join a restored server again.
    rater: isNewRater && dataset ? `${rater.id}-${dataset.id}` : rater.id,
  });
  if (!member || !rater.name)
    await updatePreferences({ rater: { ...rater, name: member?.name ?? name } });
  if (membership) return fetchCopy({ server, token }, membership, signal, onProgress);
  await keepTeam(server, { token, isOwner: true });
  return undefined;
}

async function enter(
  team: ServerAccess,
  dataset: string,
  signal: AbortSignal,
): Promise<Membership> {
  const owner = await ownerAsPerson();
  try {
    return await teamAt(team, signal)('enter', dataset, owner);
  } catch (error) {
    if (!(error instanceof TeamRefusal) || error.reason !== 'taken') throw error;
    throw new Problem(
      `Another member of this dataset has your name, “${owner.name}”. Each browser and address is a member of its own, so use the owner’s link here again and join under another, such as “${owner.name} 2”. If that member is you in a lost browser, start the server once with --revoke-owners.`,
    );
  }
}

/** Fetches a dataset of the server's list, and gives its id here. */
export async function openListed(
  team: ServerAccess,
  { dataset, member }: Listed,
  signal: AbortSignal,
  onProgress: OnProgress,
): Promise<string> {
  const membership = member ? { dataset, member } : await enter(team, dataset.id, signal);
  return fetchCopy(team, membership, signal, onProgress);
}
