// Edits that a browser holds and the server does not take as they are.
import { expect, test } from 'vitest';
import type { InviteRole } from '#core/sharing/protocol/team-api';
import { apiAt, personNamed, secretOf, type Seat } from './testing/clients';
import type { LinkedBrowser } from './testing/linked-browser';
import { until } from './testing/local-team';
import { firstCell, settled, sharedSet, type } from './testing/shared-set';

async function takeBack(seat: Seat, guest: LinkedBrowser, role: InviteRole) {
  const { link } = await seat.api.createInvite(seat.dataset, role);
  await apiAt(seat.server, guest.kept.token).join(secretOf(link), personNamed('guest'));
  guest.setCut(false);
  guest.reload();
}

test.each([
  ['editor', 'synced', 'unsent'],
  ['rater', 'stopped', 'qa'],
] as const)('taken back as %s with an unsent edit, a member is %s', async (role, phase, team) => {
  const { seat, join } = await sharedSet();
  const guest = await join('editor');
  guest.setCut(true);
  type(guest, 'unsent');
  await until(() => guest.kept.position === 1);
  await seat.api.revokeMember(seat.dataset, guest.kept.share.me.id);
  await takeBack(seat, guest, role);
  await until(() => guest.link.state.phase === phase);
  expect([firstCell(guest), firstCell(await join('viewer'))]).toEqual(['unsent', team]);
  expect(guest.kept.unsent).toHaveLength(phase === 'synced' ? 0 : 1);
});

test('what a revoked rater made of their copy is not undone when they are taken back', async () => {
  const { seat, join } = await sharedSet();
  const guest = await join('rater');
  await seat.api.revokeMember(seat.dataset, guest.kept.share.me.id);
  await until(() => guest.kept.share.stop);
  type(guest, 'my own');
  await until(() => guest.kept.position === 1);
  await takeBack(seat, guest, 'editor');
  await until(() => guest.isSynced || guest.kept.share.stop?.reason === 'lowered');
  expect(firstCell(guest)).toBe('my own');
});

test('a rater who holds edits that a restored server lacks is synced all the same', async () => {
  const { maker, join } = await sharedSet();
  const rater = await join('rater');
  maker.setCut(true);
  type(maker, 'after the backup');
  await until(() => maker.kept.position === 1);
  rater.link.end();
  rater.kept = { ...rater.kept, updates: maker.kept.updates, unsettled: undefined };
  rater.reload();
  await until(() => rater.isSynced);
  expect(firstCell(rater)).toBe('after the backup');
});

test('a change that is too large is not sent once it has been taken back', async () => {
  const { maker, join } = await sharedSet({ messageBytes: 100_000 });
  type(maker, 'x'.repeat(200_000));
  await until(() => maker.kept.share.stop?.reason === 'tooLarge');
  type(maker, 'short');
  await until(() => maker.kept.position === 2);
  maker.link.requests.retry();
  await settled(maker);
  expect(firstCell(await join('viewer'))).toBe('short');
});
