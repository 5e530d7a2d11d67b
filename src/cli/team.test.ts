import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync } from 'node:fs';
import { get } from 'node:https';
import { createConnection } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { lacks } from '#node/testing/programs';
import {
  apiAt,
  cellsOf,
  invite,
  isSynced,
  joinAsOwner,
  page,
  personNamed,
  secretOf,
  synced,
} from '#team/testing/clients';
import { connect, refusalOf, until } from '#team/testing/local-team';
import { startTeam } from '#team/testing/team-process';
import { folderWith, goldsheet } from './testing/command';

function teamFolder() {
  const folder = folderWith({});
  const started: Awaited<ReturnType<typeof startTeam>>[] = [];
  onTestFinished(async () => {
    await Promise.all(started.map(({ stop }) => stop()));
    rmSync(folder, { recursive: true });
  });
  async function start(port: string, ...flags: string[]) {
    started.push(await startTeam('--data', folder, '--port', port, ...flags));
    return started.at(-1)!;
  }
  return { folder, start };
}

test('serves the app, shows the owner’s link once, and stops cleanly on a signal', async () => {
  const { folder, start } = teamFolder();
  const first = await start('0');
  const { address } = first;
  const { port } = new URL(address);
  expect(first.link).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/#\/join\/[\w-]{43}$/);
  const app = await fetch(address);
  expect(app.headers.get('content-security-policy')).toContain("default-src 'none'");
  expect(await app.text()).toContain('Goldsheet');
  await expect(start(port)).rejects.toThrow(`Cannot listen on 127.0.0.1, port ${port}`);

  const owner = await (await joinAsOwner(address, secretOf(first.link!))).share();
  const client = connect(owner);
  await client.open(page(0));
  const { status, stderr } = await first.stop('SIGTERM');
  expect([status, (await refusalOf(client)).isTemporary]).toEqual([0, true]);
  expect(stderr + readFileSync(join(folder, 'team.db'), 'latin1')).not.toContain(owner.token);

  const second = await start(port);
  expect([second.link, (await second.stop('SIGINT')).status]).toEqual([undefined, 0]);

  const proxied = await start(port, '--new-owner-link', '--public-url', 'https://team.example');
  expect(proxied.link).toMatch(/^https:\/\/team\.example\/#/);
  const joinBy = (link) => apiAt(address).join(secretOf(link), personNamed('a'));
  await expect(joinBy(first.link)).rejects.toMatchObject({ reason: 'unknown' });
  await joinBy(proxied.link);
  const { link } = await owner.api.createInvite(owner.dataset, 'viewer');
  expect(link).toMatch(/^https:\/\/team\.example\/#/);
});

test.skipIf(lacks('openssl'))(
  'takes a certificate, stops though a handshake hangs, and names one that it cannot use',
  async () => {
    const { folder, start } = teamFolder();
    const [cert, key] = [join(folder, 'cert.pem'), join(folder, 'key.pem')];
    const request =
      'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=team -addext subjectAltName=IP:127.0.0.1';
    execFileSync('openssl', [...request.split(' '), '-out', cert, '-keyout', key], {
      stdio: 'pipe',
    });
    const { address, stop } = await start('0', '--cert', cert, '--key', key);
    const silent = createConnection(Number(new URL(address).port), '127.0.0.1').on(
      'error',
      () => {},
    );
    await once(silent, 'connect');
    const [response] = await once(get(`${address}/health`, { ca: readFileSync(cert) }), 'response');
    expect(response.resume().statusCode).toBe(200);
    expect((await stop('SIGTERM')).status).toBe(0);
    await expect(start('0', '--cert', cert, '--key', cert)).rejects.toThrow(`certificate ${cert}`);
  },
);

test('a running team is backed up, and after a restore its members resend what came later', async () => {
  const [original, restored] = [teamFolder(), teamFolder()];
  const server = await original.start('0');
  const owner = await (await joinAsOwner(server.address, secretOf(server.link!))).share();
  const client = connect(owner);
  const provider = await client.open(page(0));
  cellsOf(provider).set('before', 1);
  await synced(provider);
  expect(goldsheet(['team', '--data', original.folder, '--backup', restored.folder]).status).toBe(
    0,
  );
  cellsOf(provider).set('after', 1);
  await synced(provider);
  const { document } = provider;
  client.close();
  await server.stop();

  const seat = { ...owner, server: (await restored.start('0')).address };
  const newcomer = await connect(seat).open(page(0));
  expect(cellsOf(newcomer).toJSON()).toEqual({ before: 1 });
  await connect(seat).open(page(0), document);
  await until(() => cellsOf(newcomer).has('after'));
});

test('after a leak of the owner’s link, only those who are given the new one come back', async () => {
  const { start } = teamFolder();
  const first = await start('0');
  const { address } = first;
  const owner = await (await joinAsOwner(address, secretOf(first.link!))).share();
  const rater = await invite(owner, 'rater');
  const { api: stranger } = await joinAsOwner(address, secretOf(first.link!));
  await stranger.enter(owner.dataset, personNamed('stranger'));
  await stranger.revokeMember(owner.dataset, owner.member.id);
  const { link: backDoor } = await stranger.createInvite(owner.dataset, 'editor');
  await first.stop();

  const second = await start(new URL(address).port, '--revoke-owners');
  await owner.api.join(secretOf(second.link!), personNamed('owner'));
  expect(await owner.api.members(owner.dataset)).toMatchObject([
    owner.member,
    rater.member,
    { name: 'stranger', isRevoked: true },
  ]);
  await expect(stranger.deleteDataset(owner.dataset)).rejects.toMatchObject({
    reason: 'forbidden',
  });
  for (const link of [first.link!, backDoor]) {
    const joining = stranger.join(secretOf(link), personNamed('stranger'));
    await expect(joining).rejects.toMatchObject({ reason: 'unknown' });
  }
});

test('refuses Redis without a database', async () => {
  const starting = teamFolder().start('0', '--redis', 'unused');
  await expect(starting).rejects.toThrow('--redis needs --database');
});

test('is in the help', () => {
  expect(goldsheet(['--help']).stdout).toMatch(/^ +team /m);
});

const kills = Number(process.env.GOLDSHEET_KILLS ?? 3);
const editsPerKill = 50;

test(
  `no acknowledged edit is lost in ${kills} kills`,
  async () => {
    const { start } = teamFolder();
    let server = await start('0');
    const { port } = new URL(server.address);
    const owner = await (await joinAsOwner(server.address, secretOf(server.link!))).share();
    const seats = [owner, await invite(owner, 'editor')];
    const acknowledged: string[] = [];

    for (let round = 0; round <= kills; round++) {
      // New documents each time, so that no client can bring back what the server lost.
      const clients = seats.map(connect);
      const providers = await Promise.all(clients.map((client) => client.open(page(0))));
      expect(acknowledged.filter((key) => !cellsOf(providers[0]).has(key))).toEqual([]);
      if (round === kills) break;

      // The kill comes in the very task of an acknowledgement, with the other's edit under way.
      await new Promise((killed) => {
        for (const provider of providers) {
          let key: string;
          const edit = () => cellsOf(provider).set((key = crypto.randomUUID()), round);
          edit();
          provider.on('unsyncedChanges', () => {
            if (!isSynced(provider)) return;
            if (acknowledged.push(key) < (round + 1) * editsPerKill) edit();
            else killed(server.stop('SIGKILL'));
          });
        }
      });
      for (const client of clients) client.close();
      server = await start(port);
    }
    expect(acknowledged.length).toBeGreaterThanOrEqual(kills * editsPerKill);
  },
  kills * 20_000,
);
