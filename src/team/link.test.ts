// The browser's link against the real server.
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { startingDraft, variantStep } from '#core/commands/testing/random-commands';
import { ungraded } from '#core/formats/export-source';
import { write } from '#core/formats/testing/files';
import { commonExport } from '#core/sharing/common-export';
import { TeamRefusal } from '#core/sharing/protocol/team-api';
import { setup } from './testing/clients';
import type { LinkedBrowser } from './testing/linked-browser';
import { connect, until } from './testing/local-team';
import { firstCell, settled, sharedSet, type } from './testing/shared-set';

const exported = ({ draft, kept }: LinkedBrowser) =>
  write('jsonl', commonExport({ ...ungraded([], []), ...draft.main.content }, kept.share.members));

const events = fc.array(
  fc.record({
    who: fc.nat(2),
    action: fc.constantFrom(
      'edit',
      'edit',
      'edit',
      'edit',
      'read',
      'cut',
      'mend',
      'reload',
      'wait',
    ),
    step: variantStep,
  }),
  { minLength: 80, maxLength: 80 },
);

test.each(fc.sample(events, { seed: 17, numRuns: 3 }).map((list) => ({ list })))(
  'three browsers converge through partitions, reloads and undo (walk %#)',
  async ({ list }) => {
    const { maker, join } = await sharedSet();
    const browsers = [maker, await join('editor', 'second'), await join('editor', 'third')];
    for (const [at, { who, action, step }] of list.entries()) {
      const browser = browsers[who]!;
      if (action === 'edit') browser.take({ ...step, text: `${step.text}${at}` });
      else if (action === 'read') browser.read();
      else if (action === 'reload') browser.reload();
      else if (action === 'wait') await new Promise((resolve) => setTimeout(resolve, 20));
      else browser.setCut(action === 'cut');
      await new Promise((resolve) => setImmediate(resolve));
    }
    for (const each of browsers) each.setCut(false);
    await settled(...browsers);
    const late = await join('viewer');
    // An edit can still be on its way from the server when all of them say that they are synced.
    await vi.waitFor(() => {
      for (const each of [late, ...browsers])
        expect([each.isSynced, exported(each)]).toEqual([true, exported(late)]);
    }, 20_000);
    expect(exported(late)).not.toBe(write('jsonl', startingDraft().content));
  },
);

test('an offline edit outlasts a reload, and is not synced until it is stored', async () => {
  const { maker, join } = await sharedSet();
  maker.setCut(true);
  type(maker, 'без сети');
  await until(() => maker.kept.position === 1);
  maker.reload();
  await until(() => maker.link.state.phase === 'offline');
  maker.setCut(false);
  await settled(maker);
  expect(firstCell(await join('viewer'))).toBe('без сети');
});

test('a revoked member keeps their copy and its unsent edits, after a reload too', async () => {
  const { maker, seat, join } = await sharedSet();
  const guest = await join('editor');
  guest.setCut(true);
  type(guest, 'unsent');
  await seat.api.revokeMember(seat.dataset, guest.kept.share.me.id);
  guest.setCut(false);
  await until(() => guest.kept.share.stop);
  guest.reload();
  type(guest, 'later');
  await until(() => guest.kept.position === guest.journal.length);
  guest.read();
  expect(guest.link.state).toMatchObject({
    phase: 'stopped',
    share: { stop: { reason: 'revoked' } },
  });
  expect([firstCell(guest), firstCell(maker)]).toEqual(['later', 'qa']);
});

test('newer data stops the link, which then sends nothing, after a reload too', async () => {
  const { maker, seat } = await sharedSet();
  (await connect(seat).open(setup)).document.getMap('versions').set('99', true);
  await until(() => maker.kept.share.stop?.reason === 'newer');
  type(maker, 'kept here');
  maker.reload();
  await until(() => maker.link.isBroken);
  expect(maker.link.state).toMatchObject({ phase: 'stopped', position: 0 });
  expect(firstCell(maker)).toBe('kept here');
});

test('a failure of storage stops the link, and nothing is lost when it starts again', async () => {
  const { maker, join } = await sharedSet();
  maker.setCut(true);
  maker.failure = new Error('The disk is full.');
  type(maker, 'kept');
  await until(() => maker.link.state.share.stop);
  expect(maker.link.state.share.stop).toEqual({ reason: 'failed', message: 'The disk is full.' });
  maker.setCut(false);
  maker.reload();
  await settled(maker);
  expect(firstCell(await join('viewer'))).toBe('kept');
});

test('it is not synced until a companion that was refused for now has succeeded', async () => {
  let tries = 0;
  const exchange = async () => {
    if (++tries < 3) throw new TeamRefusal('busy', 'Wait.');
  };
  await sharedSet({}, [() => ({ exchange })]);
  expect(tries).toBe(3);
});

test('it stays synced while it looks at the journal, but not while an edit is unconfirmed', async () => {
  const { maker } = await sharedSet();
  maker.link.wake();
  expect(maker.link.state).toMatchObject({ phase: 'synced' });
  await new Promise((resolve) => setImmediate(resolve));
  type(maker, 'unconfirmed');
  // No answer can come from the server between microtasks.
  for (let tick = 0; tick < 20; tick++) await Promise.resolve();
  expect(maker.link.state).toMatchObject({ position: 1, phase: 'syncing' });
});

test('many updates of one document are stored as one', async () => {
  const { maker } = await sharedSet();
  maker.setCut(true);
  for (let count = 1; count <= 600; count++) type(maker, String(count));
  await until(() => maker.kept.position === 600);
  expect(maker.kept.updates.length).toBeLessThan(30);
  maker.reload();
  maker.setCut(false);
  await settled(maker);
  expect(firstCell(maker)).toBe('600');
});
