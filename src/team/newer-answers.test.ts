import { expect, test } from 'vitest';
import { startingDraft } from '#core/commands/testing/random-commands';
import { seedShare } from '#core/sharing/link/begin';
import { answersOf, invite, personNamed } from './testing/clients';
import { LinkedBrowser, network } from './testing/linked-browser';
import { connect, localTeam, until } from './testing/local-team';

test('answers in a newer format stop the others only until their writer is revoked', async () => {
  const { owner } = await localTeam();
  const { content } = startingDraft();
  const made = await seedShare(owner, network, 'set', content, personNamed('maker'));
  const maker = new LinkedBrowser(made, content);
  await until(() => maker.isSynced);
  const rater = await invite({ ...owner, dataset: made.share.dataset }, 'rater');
  (await connect(rater).open(answersOf(rater))).document.getMap('versions').set('99', true);
  await until(() => maker.kept.share.stop?.reason === 'newer');

  await owner.api.revokeMember(rater.dataset, rater.member.id);
  const after = { value: 'good', judged: 1 } as const;
  const [{ id }, { me }] = [maker.draft.cases[0]!, made.share];
  maker.record({ assignments: maker.draft.apply([{ to: 'rating', id, rater: me.rater, after }]) });
  maker.reload();
  await until(() => maker.isSynced || maker.link.isBroken);
  expect(maker.link.state.share.stop).toBeUndefined();
  expect(maker.draft.case(id)!.ratings).toEqual({ [me.rater]: after });
});
