// Nobody comes to answer for another, by their rater id or by their name.
import { expect, test } from 'vitest';
import { finish } from '#core/raters/testing/labelling';
import { ungraded } from '#core/formats/export-source';
import type { Assignment } from '#core/model/change';
import { fingerprint } from '#core/model/fingerprint';
import { personKey } from '#core/model/labels/people';
import { settlement, type Rater } from '#core/model/labels/ratings';
import { commonExport } from '#core/sharing/common-export';
import { rosterOf } from '#core/sharing/people/roster';
import { countProgress } from '#core/team/progress';
import { apiAt, invite, joinAsOwner, personNamed, secretOf, type Seat } from './testing/clients';
import type { LinkedBrowser } from './testing/linked-browser';
import { localTeam, until } from './testing/local-team';
import { settled, sharedSet } from './testing/shared-set';

const refusal = (reason: string) => expect.objectContaining({ reason });
const linkOf = async ({ api, dataset }: Seat, rater?: string) =>
  secretOf((await api.createInvite(dataset, 'rater', rater)).link);

function rate(browser: LinkedBrowser, row: number, { id: rater, name }: Rater, value = 'good') {
  const { draft } = browser;
  const { id, ratings, output } = draft.cases[row]!;
  const after = { value, judged: fingerprint(output!.text), ...(name && { raterName: name }) };
  const assignment = { to: 'rating', id, rater, before: ratings?.[rater], after } as Assignment;
  browser.record({ assignments: draft.apply([assignment]) });
}

function ratingsIn(browser: LinkedBrowser, row: number) {
  browser.read();
  return browser.draft.cases[row]!.ratings ?? {};
}

test('imported answers go only to someone whose link the owner made for that rater', async () => {
  const { maker, seat, join } = await sharedSet();
  rate(maker, 0, { id: 'rater-filed', name: 'Filed' });
  await settled(maker);
  const claim = { name: 'Other', rater: 'rater-filed' };
  const link = await linkOf(seat);
  await expect(apiAt(seat.server).join(link, claim)).rejects.toEqual(refusal('answered'));
  await expect(linkOf(seat, settlement)).rejects.toEqual(refusal('invalid'));
  const misused = await apiAt(seat.server).join(await linkOf(seat, 'rater-else'), claim);
  expect(misused.membership!.member.rater).toBe('rater-else');

  const filed = await join('rater', 'in another browser', 'rater-filed');
  expect(ratingsIn(filed, 0)['rater-filed']?.value).toBe('good');
  rate(filed, 0, { id: filed.kept.share.me.rater }, 'bad');
  await until(() => ratingsIn(maker, 0)['rater-filed']?.value === 'bad');
  const second = await invite(seat, 'rater', 'second', 'rater-filed');
  expect(second.member.rater).not.toBe('rater-filed');
});

test('a member is told that a link cannot hand them answers, and it stays for its rater', async () => {
  const { owner, address } = await localTeam();
  const member = await invite(owner, 'rater', 'Rater 1');
  const link = await linkOf(owner, 'rater-filed');
  await expect(member.api.join(link, personNamed('Rater 1'))).rejects.toEqual(refusal('forbidden'));

  const { token, membership } = await apiAt(address).join(link, personNamed('Rater 2'));
  expect(membership!.member.rater).toBe('rater-filed');
  const again = await apiAt(address, token).join(link, personNamed('Rater 2'));
  expect(again.membership).toEqual(membership);
});

test('another owner of the server keeps the answers that were merged from their file', async () => {
  const { maker, seat, secret } = await sharedSet();
  rate(maker, 0, { id: 'rater-second' });
  await settled(maker);
  const { api } = await joinAsOwner(seat.server, secret);
  await expect(api.enter(seat.dataset, personNamed('MAKER'))).rejects.toEqual(refusal('taken'));
  expect((await api.enter(seat.dataset, personNamed('second'))).member.rater).toBe('rater-second');
});

test('a name goes to one member at a time, however it is spelt', async () => {
  const { owner, address } = await localTeam();
  const link = await linkOf(owner);
  const spellings = ['Straße é', ' STRASSE  e\u0301', 'straße, é', 'Ｓtraße é'];
  const joins = await Promise.allSettled(
    spellings.map((name, at) => apiAt(address).join(link, { name, rater: `rater-${at}` })),
  );
  const outcomes = joins.map((each) => (each.status === 'rejected' ? each.reason.reason : 'in'));
  expect(outcomes.sort()).toEqual(['in', 'taken', 'taken', 'taken']);

  const lost = await invite(owner, 'rater', 'Rater 1');
  await owner.api.revokeMember(owner.dataset, lost.member.id);
  expect((await invite(owner, 'rater', 'Rater 1')).member.name).toBe('Rater 1');
  const later = await linkOf(owner);
  await expect(lost.api.join(later, personNamed('Rater 1'))).rejects.toEqual(refusal('taken'));
  const back = await lost.api.join(later, personNamed('Rater 2'));
  expect(back.membership!.member).toEqual({ ...lost.member, name: 'Rater 2' });
});

test('progress and exports have under a member’s name only what that member gave', async () => {
  const { maker, seat, join } = await sharedSet();
  const earlier = await join('rater', 'Rater 1');
  rate(earlier, 0, { id: earlier.kept.share.me.rater, name: 'Rater 1' });
  await settled(earlier);
  await seat.api.revokeMember(seat.dataset, earlier.kept.share.me.id);
  const [member, editor] = [await join('rater', 'RATER 1'), await join('editor')];
  rate(member, 1, { id: member.kept.share.me.rater });
  rate(editor, 0, { id: 'rater-made-up', name: 'rater  1' });
  rate(editor, 0, { id: 'Rater 1' });
  rate(editor, 0, { id: editor.kept.share.me.rater, name: 'RATER 1' });

  for (const reader of [maker, member, editor]) {
    const count = (row: number) => Object.keys(ratingsIn(reader, row)).length;
    await until(() => count(0) === 4 && count(1) === 1);
    const { draft, link } = reader;
    const { share } = link.state;
    const { finished } = finish(countProgress(draft, rosterOf(share).me));
    expect(finished.get(personKey('Rater 1'))).toEqual([draft.cases[1]!.id]);
    const { cases } = commonExport({ ...ungraded([], []), ...draft.main.content }, share.members);
    const names = cases.slice(0, 2).map(({ ratings }) =>
      Object.values(ratings!)
        .map((it) => it.raterName)
        .sort(),
    );
    expect(names).toEqual([
      ['Rater 1 (not a member)', 'Rater 1 (revoked)', 'editor', 'rater  1 (not a member)'],
      ['RATER 1'],
    ]);
  }
});
