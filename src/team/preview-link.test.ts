import { expect, test } from 'vitest';
import { apiAt, personNamed, secretOf } from './testing/clients';
import { localTeam } from './testing/local-team';

const refusal = (reason: string) => expect.objectContaining({ reason });

test('a link says where it leads without admitting anyone', async () => {
  const { address, secret, owner } = await localTeam();
  const { link } = await owner.api.createInvite(owner.dataset, 'rater');
  const stranger = apiAt(address);
  expect(await stranger.previewLink(secret)).toEqual({ role: 'owner' });
  expect(await stranger.previewLink(secretOf(link))).toEqual({
    role: 'rater',
    dataset: expect.objectContaining({ name: 'Заявки' }),
    isEnded: false,
  });
  expect(await stranger.datasets()).toEqual([]);
});

test('an ended link tells only a member', async () => {
  const { address, owner } = await localTeam();
  const { id, link } = await owner.api.createInvite(owner.dataset, 'rater');
  const secret = secretOf(link);
  const [stays, goes] = [apiAt(address), apiAt(address)];
  await stays.join(secret, personNamed('stays'));
  const { membership } = await goes.join(secret, personNamed('goes'));
  await owner.api.revokeMember(owner.dataset, membership!.member.id);

  await owner.api.revokeInvite(owner.dataset, id);
  expect(await stays.previewLink(secret)).toMatchObject({
    isEnded: true,
    member: { name: 'stays' },
  });
  await expect(goes.previewLink(secret)).rejects.toEqual(refusal('unknown'));
  await expect(apiAt(address).previewLink(secret)).rejects.toEqual(refusal('unknown'));
});

test('wrong links count against an address as failed joins do', async () => {
  const { address } = await localTeam({ failedJoins: { burst: 1, perSecond: 0 } });
  await expect(apiAt(address).previewLink('wrong')).rejects.toEqual(refusal('unknown'));
  await expect(apiAt(address).previewLink('wrong')).rejects.toEqual(refusal('busy'));
});
