// A dataset that is shared on a server in this process, and its members' browsers.
import { startingDraft } from '#core/commands/testing/random-commands';
import { fetchShare, seedShare } from '#core/sharing/link/begin';
import type { OpenCompanion } from '#core/sharing/link/companion';
import type { InviteRole } from '#core/sharing/protocol/team-api';
import type { TeamLimits } from '../limits';
import { invite, personNamed } from './clients';
import { LinkedBrowser, network } from './linked-browser';
import { localTeam, until } from './local-team';

const plenty = { burst: 1e9, perSecond: 1e9 };
export const settled = (...all: LinkedBrowser[]) => until(() => all.every((each) => each.isSynced));

export async function sharedSet(
  limits: Partial<TeamLimits> = {},
  companions: OpenCompanion[] = [],
) {
  const { owner, secret } = await localTeam({ connects: plenty, ...limits });
  const { content } = startingDraft();
  const share = await seedShare(owner, network, 'set', content, personNamed('maker'));
  const maker = new LinkedBrowser(share, content, companions);
  await settled(maker);
  const seat = { ...owner, dataset: share.share.dataset, member: share.share.me };
  async function join(role: InviteRole, name: string = role, rater?: string) {
    const guest = await invite(seat, role, name, rater);
    const [membership] = await guest.api.datasets();
    const fetched = await fetchShare(guest, network, membership as never, () => {});
    return new LinkedBrowser(fetched, fetched.content);
  }
  return { maker, seat, join, secret };
}

export function type(browser: LinkedBrowser, after: string) {
  const { draft } = browser;
  const [{ id, cells }, { id: column }] = [draft.cases[0]!, draft.columns[0]!];
  browser.record({
    assignments: draft.apply([{ to: 'cell', id, column, before: cells[column], after }]),
  });
}

export const firstCell = ({ draft }: LinkedBrowser) => draft.cases[0]!.cells[draft.columns[0]!.id];
