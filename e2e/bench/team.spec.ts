import { expect } from '@playwright/test';
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import * as Y from 'yjs';
import { casePages } from '../../src/core/sharing/documents';
import {
  cellsOf,
  Client,
  invite,
  joinAsOwner,
  page as pageOfCases,
  secretOf,
  setup,
  type Seat,
} from '../../src/team/testing/clients';
import { startTeam } from '../../src/team/testing/team-process';
import { generateCases } from './harness/dataset';
import { test } from './harness/fixtures';
import { Table } from './harness/table';
import { percentile } from './harness/timing';

const [count, editors, seconds] = [100_000, 20, 40];
const pages = Array.from({ length: casePages }, (_, index) => pageOfCases(index));

function residentMegabytes(pid: number): string {
  const kilobytes = execFileSync('ps', ['-o', 'rss=', '-p', String(pid)], { encoding: 'utf8' });
  return `${Math.round(Number(kilobytes) / 1024)} MB`;
}

/** NaN except on Linux, which counts it in hundredths of a second. */
function processorMs(pid: number): number {
  const file = `/proc/${pid}/stat`;
  const [user, system] = existsSync(file) ? readFileSync(file, 'utf8').split(' ').slice(13) : [];
  return 10 * (Number(user) + Number(system));
}

async function timed(work: () => Promise<unknown>): Promise<string> {
  const start = performance.now();
  await work();
  return `${Math.round(performance.now() - start).toLocaleString('en')} ms`;
}

function seededPages(): Y.Doc[] {
  const cases = generateCases(count);
  return pages.map((_, page) => {
    const document = new Y.Doc();
    document.transact(() => {
      for (let index = page; index < count; index += casePages) {
        cellsOf({ document }).set(`case ${index}`, JSON.stringify(Object.values(cases[index])));
      }
    });
    return document;
  });
}

/** All edit one page, which is the worst for the server, and keeps 20 copies within one process. */
async function editTogether(seats: Seat[], clients: Client[], serverPid: number) {
  const delays: number[] = [];
  const providers = [];
  for (const seat of seats) {
    const client = new Client(seat);
    clients.push(client);
    providers.push({
      seat,
      presence: await client.open(setup),
      cases: await client.open(pages[0]),
    });
  }
  const before = processorMs(serverPid);
  await Promise.all(
    providers.map(async ({ seat, presence, cases }, index) => {
      const edits = cases.document.getMap<number>('edits');
      edits.observe(({ keysChanged }, { local }) => {
        if (!local) for (const key of keysChanged) delays.push(performance.now() - edits.get(key)!);
      });
      const start = performance.now() + (1000 * index) / editors;
      for (let second = 0; second < seconds; second++) {
        await setTimeout(Math.max(0, start + 1000 * second - performance.now()));
        edits.set(`${index} ${second}`, performance.now());
        presence.awareness!.setLocalState({ member: seat.member.id, cell: second });
      }
    }),
  );
  await expect.poll(() => delays.length).toBe(seconds * editors * (editors - 1));
  return { delays, msPerEdit: (processorMs(serverPid) - before) / (seconds * editors) };
}

test('a team server with one large dataset', async ({ page, folder }) => {
  test.setTimeout(10 * 60_000);
  const table = new Table('team');
  const note = (work: string, figure: string) => table.add(work, figure, '', '', '', '');
  const server = await startTeam('--data', join(folder, 'team'), '--port', '0');
  const clients: Client[] = [];
  try {
    note('The server’s memory, empty', residentMegabytes(server.pid));
    const owner = await (
      await joinAsOwner(server.address, secretOf(server.link!))
    ).begin('a', count);
    const [maker, joiner] = [new Client(owner), new Client(owner)];
    clients.push(maker, joiner);
    const documents = seededPages();
    const bytes = documents.reduce((sum, each) => sum + Y.encodeStateAsUpdate(each).length, 0);
    const seed = () => Promise.all(pages.map((part, index) => maker.open(part, documents[index])));
    note(`Seeding ${Math.round(bytes / 2 ** 20)} MB, until all is stored`, await timed(seed));
    await owner.api.finishSeeding(owner.dataset);
    const joinAll = () => Promise.all(pages.map((part) => joiner.open(part)));
    note('Receiving every page', await timed(joinAll));
    note('The server’s memory, with the dataset', residentMegabytes(server.pid));

    const seats: Seat[] = [];
    while (seats.length < editors) seats.push(await invite(owner, 'editor', `${seats.length}`));
    const { delays, msPerEdit } = await editTogether(seats, clients, server.pid);
    const target = { beside: 'the target', theirs: 250, atMost: 1 };
    table.compare({
      work: 'An edit reaches the others, p95',
      ours: percentile(delays, 0.95),
      ...target,
    });
    note('The slowest edit', `${Math.round(percentile(delays, 1))} ms`);
    note('The server’s processor time for an edit', `${msPerEdit.toFixed(1)} ms`);
    note('The server’s memory, after the edits', residentMegabytes(server.pid));
    expect(clients.flatMap(({ refusals }) => refusals)).toEqual([]);
  } finally {
    for (const client of clients) client.close();
    await server.stop();
  }
  await table.publish(page, '100,000 cases on SQLite; 20 clients in Node each edit once a second.');
});
