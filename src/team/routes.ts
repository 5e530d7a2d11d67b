import type { IncomingMessage } from 'node:http';
import { z } from 'zod';
import { newId } from '#core/model/ids';
import { settlement } from '#core/model/labels/ratings';
import { counted, formatCount, quoted } from '#core/model/wording';
import { mayWrite, mostSharedCases, partNamed } from '#core/sharing/documents';
import {
  joinLink,
  TeamRefusal,
  type InviteSummary,
  type Joined,
  type LinkPreview,
  type Listed,
  type Membership,
  type SharedDataset,
} from '#core/sharing/protocol/team-api';
import { packUpdates } from '#core/sharing/protocol/update-list';
import { checkVersion, datasetIn, membershipOf, summaryOf, type Caller, type Team } from './access';
import { firstAnswersOf } from './first-answers';
import { bytesOf, jsonOf } from './http';
import { badLink, previewOf } from './preview-link';
import type { Invite } from './store/invites';
import type { Person } from './store/members';
import { hashOf } from './store/secrets';

interface Call extends Team, Caller {
  readonly request: IncomingMessage;
  /** The caller's IP address. */
  readonly from: string;
  /** The server's origin, for links. */
  readonly address: string;
  /** Resolves once the dataset's sockets know of a change to it or its members. */
  readonly changed: (dataset: string) => Promise<void>;
}

const text = z.string().min(1).max(200);
// Only a label here, and the app sets no limit to a dataset's.
const name = z
  .string()
  .trim()
  .min(1)
  .transform((whole) => Array.from(whole).slice(0, 200).join(''));
// Any other id is a settlement's, or that of someone whom a file names.
const person = z.object({ name, rater: text.startsWith('rater-') });
const joining = person.extend({ secret: text });
const sharing = z.object({ key: text, name, cases: z.int().min(0), maker: person });
const inviting = z.object({
  role: z.enum(['editor', 'rater', 'viewer']),
  rater: text.refine((id) => id !== settlement && id !== '__proto__').optional(),
});

function checkRoom(count: number, most: number, holder: string, thing: string): void {
  if (count >= most)
    throw new TeamRefusal('full', `${holder} has at most ${counted(most, thing)}.`);
}

function checkSeeded({ name, isSeeded }: SharedDataset): void {
  if (!isSeeded) throw new TeamRefusal('unseeded', `${quoted(name)} is still being shared.`);
}

async function checkServerOwner({ store, token }: Call): Promise<void> {
  if (await store.owners.withToken(token)) return;
  throw new TeamRefusal('forbidden', 'Only someone who joined by the owner’s link can do that.');
}

async function ownedDataset(call: Call, id: string): Promise<Membership> {
  const membership = await membershipOf(call.store, id, call);
  if (membership.member.role === 'owner') return membership;
  throw new TeamRefusal('forbidden', 'Only an owner of this dataset can do that.');
}

/** `isVouchedFor`: an owner has said that the joiner is this rater. */
async function admit(
  call: Call,
  id: string,
  { isVouchedFor, ...joiner }: Person & { isVouchedFor: boolean },
  add: (person: Person) => Promise<unknown>,
): Promise<Membership> {
  const { store, limits, token } = call;
  const dataset = await datasetIn(store, id);
  checkVersion(dataset, call);
  checkSeeded(dataset);
  if (await store.members.withToken(id, token)) await add(joiner);
  else {
    const members = await store.members.list(id);
    checkRoom(members.length, limits.members, 'A dataset', 'member');
    const { update, isEmpty } = await firstAnswersOf(store, id, joiner.rater);
    // Any member or file shows a rater id, so knowing one proves nothing. A member's is replaced.
    if (!isEmpty && !isVouchedFor && !members.some(({ rater }) => rater === joiner.rater)) {
      throw new TeamRefusal(
        'answered',
        'This dataset already has answers from this browser’s rater. To go on with them, ask an owner for an invite link that is made for you. If you join without them, this browser cannot take them later.',
      );
    }
    await add({ ...joiner, firstAnswers: update });
  }
  await call.changed(id);
  return membershipOf(store, id, call);
}

async function previewLink(call: Call): Promise<LinkPreview> {
  const { store, allowances, from } = call;
  allowances.failedJoins.check(from);
  const { secret } = await jsonOf(call.request, joining.pick({ secret: true }));
  const preview = await previewOf(store, secret, call);
  if (preview) return preview;
  allowances.failedJoins.spend(from);
  throw badLink();
}

/** A member keeps their rater, so a link for another would only seem to hand over the answers. */
async function checkHandOver({ store, token }: Call, { dataset, rater }: Invite): Promise<void> {
  if (!rater || !(await store.members.withToken(dataset, token))) return;
  if ((await store.members.list(dataset)).some((each) => each.rater === rater)) return;
  throw new TeamRefusal(
    'forbidden',
    'This link hands over earlier answers, which this browser cannot take, since it has joined without them. To go on with them, open the link in another browser or profile.',
  );
}

async function join(call: Call): Promise<Joined> {
  const { store, allowances, from, token } = call;
  allowances.failedJoins.check(from);
  const { secret, ...joiner } = await jsonOf(call.request, joining);
  const owner = await store.owners.join(secret, joiner.name, token);
  if (owner) return { token: owner.token };
  const invite = await store.invites.withSecret(secret);
  if (!invite || invite.isRevoked) {
    allowances.failedJoins.spend(from);
    throw badLink();
  }
  await checkHandOver(call, invite);
  const add = (each: Person): Promise<unknown> => store.invites.join(secret, each, token);
  const invited = { ...joiner, rater: invite.rater ?? joiner.rater, isVouchedFor: !!invite.rater };
  return { token, membership: await admit(call, invite.dataset, invited, add) };
}

async function listDatasets({ store, token }: Call): Promise<Listed[]> {
  const isOwner = (await store.owners.withToken(token)) !== undefined;
  const listed: Listed[] = [];
  for (const dataset of await store.datasets.list()) {
    const member = await store.members.withToken(dataset.id, token);
    if (member ? !member.isRevoked : isOwner) listed.push({ dataset: summaryOf(dataset), member });
  }
  return listed;
}

async function createDataset(call: Call): Promise<Membership> {
  const { store, limits, token, dataVersion } = call;
  await checkServerOwner(call);
  const { key, name, cases, maker } = await jsonOf(call.request, sharing);
  if (cases > mostSharedCases) {
    throw new TeamRefusal(
      'tooLarge',
      `${quoted(name)} has ${formatCount(cases)} cases; a shared dataset has at most ${formatCount(mostSharedCases)}.`,
    );
  }
  // Attempts share the start of their ids. The rest is new, so that nothing left of one attempt,
  // in a tab or in an instance's memory, can reach the next.
  const prefix = hashOf(`${token} ${key}`).slice(0, 16);
  const datasets = await store.datasets.list();
  const attempts = datasets.filter(({ id }) => id.startsWith(prefix));
  const finished = attempts.find(({ isSeeded }) => isSeeded);
  if (finished) return membershipOf(store, finished.id, call);
  for (const { id } of attempts) await deleteDataset(call, id);
  checkRoom(datasets.length - attempts.length, limits.datasets, 'A team server', 'dataset');
  const { id } = await store.datasets.create({ id: prefix + newId(), name, dataVersion });
  await store.members.add(id, { ...maker, role: 'owner' }, token);
  return membershipOf(store, id, call);
}

async function finishSeeding(call: Call, id: string): Promise<void> {
  await ownedDataset(call, id);
  await call.store.datasets.finishSeeding(id);
}

async function deleteDataset(call: Call, id: string): Promise<void> {
  await checkServerOwner(call);
  // Any owner of the server may clear away a dataset, unless it has revoked them.
  if (await call.store.members.withToken(id, call.token)) await ownedDataset(call, id);
  await call.store.datasets.delete(id);
  await call.changed(id);
}

async function enter(call: Call, id: string): Promise<Membership> {
  await checkServerOwner(call);
  const owner = { ...(await jsonOf(call.request, person)), isVouchedFor: true };
  return admit(call, id, owner, (each) =>
    call.store.members.add(id, { ...each, role: 'owner' }, call.token),
  );
}

async function listMembers(call: Call, id: string): Promise<unknown> {
  await membershipOf(call.store, id, call);
  return call.store.members.list(id);
}

async function revokeMember(call: Call, id: string, member: string): Promise<void> {
  if ((await ownedDataset(call, id)).member.id === member) {
    throw new TeamRefusal('forbidden', 'You cannot revoke yourself.');
  }
  if (!(await call.store.members.revoke(id, member))) {
    throw new TeamRefusal('gone', 'This dataset has no such member.');
  }
  await call.changed(id);
}

async function createInvite(call: Call, id: string): Promise<InviteSummary & { link: string }> {
  const { store, limits, address } = call;
  checkSeeded((await ownedDataset(call, id)).dataset);
  const { role, rater } = await jsonOf(call.request, inviting);
  const open = (await store.invites.list(id)).filter(({ isRevoked }) => !isRevoked);
  checkRoom(open.length, limits.invites, 'A dataset', 'invite link');
  const { invite, secret } = await store.invites.create(id, role, rater);
  return { ...invite, link: joinLink(address, secret) };
}

async function listInvites(call: Call, id: string): Promise<InviteSummary[]> {
  await ownedDataset(call, id);
  return call.store.invites.list(id);
}

async function revokeInvite(call: Call, id: string, invite: string): Promise<void> {
  await ownedDataset(call, id);
  if (!(await call.store.invites.revoke(id, invite))) {
    throw new TeamRefusal('gone', 'This dataset has no such invite link.');
  }
}

async function getDocument(call: Call, id: string, segment: string): Promise<Uint8Array> {
  const { store, limits, allowances } = call;
  const { member } = await membershipOf(store, id, call);
  const name = segment.replaceAll('%2F', '/');
  if (partNamed(name)?.dataset !== id) {
    throw new TeamRefusal('forbidden', 'That document is not part of this dataset.');
  }
  // Its size is known only once it is read.
  allowances.downloadBytes.check(member.id, limits.messageBytes);
  const packed = packUpdates((await store.updates.read(name)).updates);
  allowances.downloadBytes.spend(member.id, packed.length);
  return packed;
}

async function putBlob(call: Call, id: string, hash: string): Promise<void> {
  const { store, limits, allowances } = call;
  const { member } = await membershipOf(store, id, call);
  if (!mayWrite(member, { kind: 'setup' })) {
    throw new TeamRefusal('forbidden', 'Only an editor can add results to this dataset.');
  }
  const content = await bytesOf(call.request, limits.messageBytes, (bytes) =>
    allowances.uploadBytes.spend(member.id, bytes),
  );
  if (hashOf(content) !== hash) {
    throw new TeamRefusal('invalid', `The upload does not have the SHA-256 ${hash}.`);
  }
  await store.blobs.put(id, content, member.id);
}

async function deleteBlob(call: Call, id: string, hash: string): Promise<void> {
  const { member } = await membershipOf(call.store, id, call);
  if (!mayWrite(member, { kind: 'setup' })) {
    throw new TeamRefusal('forbidden', 'Only an editor can remove results from this dataset.');
  }
  await call.store.blobs.delete(id, hash, member.id);
}

async function getBlob(call: Call, id: string, hash: string): Promise<Uint8Array> {
  const { store, allowances } = call;
  const { member } = await membershipOf(store, id, call);
  // Before it is read, since it is then held whole until the member has taken it.
  allowances.downloadBytes.spend(member.id, await store.blobs.size(id, hash));
  const content = await store.blobs.get(id, hash);
  if (!content) throw new TeamRefusal('gone', `This dataset has no blob ${hash}.`);
  return content;
}

/** A hash on each line. */
async function listBlobs(call: Call, id: string): Promise<Uint8Array> {
  const { store, allowances } = call;
  const { member } = await membershipOf(store, id, call);
  const lines = new TextEncoder().encode((await store.blobs.hashes(id)).join('\n'));
  allowances.downloadBytes.spend(member.id, lines.length);
  return lines;
}

type Route = (call: Call, dataset: string, item: string) => Promise<unknown>;

const routes = new Map<string, Route>([
  ['POST link', previewLink],
  ['POST join', join],
  ['GET datasets', listDatasets],
  ['POST datasets', createDataset],
  ['DELETE datasets/*', deleteDataset],
  ['POST datasets/*/seeded', finishSeeding],
  ['GET datasets/*/members', listMembers],
  ['POST datasets/*/members', enter],
  ['DELETE datasets/*/members/*', revokeMember],
  ['GET datasets/*/invites', listInvites],
  ['POST datasets/*/invites', createInvite],
  ['DELETE datasets/*/invites/*', revokeInvite],
  ['GET datasets/*/documents/*', getDocument],
  ['GET datasets/*/blobs', listBlobs],
  ['PUT datasets/*/blobs/*', putBlob],
  ['DELETE datasets/*/blobs/*', deleteBlob],
  ['GET datasets/*/blobs/*', getBlob],
]);

/** Answers a request for a path under /api/, in which every second segment is an id. */
export function answer(call: Call): Promise<unknown> {
  const { method = '', url = '' } = call.request;
  const segments = url.split('/').slice(2);
  const pattern = segments.map((segment, index) => (index % 2 ? '*' : segment)).join('/');
  const route = routes.get(`${method} ${pattern}`);
  if (!route) throw new TeamRefusal('invalid', 'The team server does not know this request.');
  return route(call, segments[1] ?? '', segments[3] ?? '');
}
