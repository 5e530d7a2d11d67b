// Browsers against a server that was restored from a backup, and so knows less than they do.
import { expect, test } from 'vitest';
import { startingDraft } from '#core/commands/testing/random-commands';
import { fetchShare, seedShare } from '#core/sharing/link/begin';
import { newToken } from '#core/sharing/protocol/team-api';
import { apiAt, personNamed, secretOf } from './testing/clients';
import { LinkedBrowser, network } from './testing/linked-browser';
import { localTeam, until } from './testing/local-team';

function rate(browser: LinkedBrowser, row: number) {
  const { draft, kept } = browser;
  const [{ id }, { rater }] = [draft.cases[row]!, kept.share.me];
  const after = { value: 'good', judged: 1 } as const;
  browser.record({ assignments: draft.apply([{ to: 'rating', id, rater, after }]) });
}

function ratedIn(browser: LinkedBrowser) {
  browser.read();
  return browser.draft.cases.filter(({ ratings }) => ratings).length;
}

test.each([
  ['their own rater id', 'rater-late'],
  ['one that the server chose', 'rater-maker'],
])('someone who joined after the backup with %s comes back whole', async (_, rater) => {
  const plenty = { burst: 1e9, perSecond: 1e9 };
  const { address: server, owner, restorePoint } = await localTeam({ connects: plenty });
  const { content } = startingDraft();
  const made = await seedShare(owner, network, 'set', content, personNamed('maker'));
  const maker = new LinkedBrowser(made, content);
  await until(() => maker.isSynced);
  async function join(token: string, name = 'late') {
    const { link } = await owner.api.createInvite(made.share.dataset, 'rater');
    return (await apiAt(server, token).join(secretOf(link), { name, rater })).membership!;
  }
  async function open(token: string, name?: string) {
    const fetched = await fetchShare({ server, token }, network, await join(token, name), () => {});
    return new LinkedBrowser(fetched, fetched.content);
  }
  const restore = await restorePoint();
  const late = await open(newToken());
  rate(late, 0);
  await until(() => ratedIn(maker) === 1);

  await restore();
  await until(() => late.kept.share.stop?.reason === 'unknown');
  // The server would refuse the lost member's document, so the link ends itself to start anew.
  await Promise.race([maker.link.ended, until(() => maker.link.state.share.stop)]);
  expect(maker.link.state.share.stop).toBeUndefined();
  maker.reload();

  rate(late, 1);
  await join(late.kept.token);
  late.link.requests.retry();
  await until(() => late.isSynced || late.link.isBroken);
  expect(late.link.state.share.stop).toBeUndefined();
  expect(ratedIn(await open(newToken(), 'reader'))).toBe(2);
  await until(() => ratedIn(maker) === 2);
});
