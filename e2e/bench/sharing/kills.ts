import { expect, type Page } from '@playwright/test';
import { WebSocket } from 'ws';
import { fetchShare } from '../../../src/core/sharing/link/begin';
import type { Network } from '../../../src/core/sharing/link/connection';
import { startTeam } from '../../../src/team/testing/team-process';
import { cell, pressAll } from '../../testing/sheet';
import type { Table } from '../harness/table';
import { untilSynced, type Scene } from './scene';

const [editCount, killCount] = [1000, 20];
const network = { fetch, WebSocket: WebSocket as never } satisfies Network;
const textAt = (edit: number): string => String(edit % 10);

/** In the page: how many edits had been made when it last painted "Synced". */
function countSynced(): void {
  const counts = { made: 0, synced: 0 };
  Object.assign(window, { counts });
  addEventListener('keyup', ({ key }) => key === 'Enter' && counts.made++, true);
  const look = () => {
    const status = document.querySelector('[aria-label="Sync status"]');
    if (status?.textContent === 'Synced') counts.synced = counts.made;
    requestAnimationFrame(look);
  };
  look();
}

const untilShownSynced = (page: Page) =>
  page.waitForFunction(() => {
    const { made, synced } = Reflect.get(window, 'counts');
    return synced === made;
  });

export async function kills(scene: Scene, table: Table): Promise<void> {
  const { page, team } = scene;
  const shared = await scene.shared(editCount + 1);
  const { token, membership } = await scene.joinInNode(shared);
  const lost = new Set<number>();
  async function checkStored(server: string) {
    const synced = await page.evaluate<number>('counts.synced');
    const { content } = await fetchShare({ server, token }, network, membership, () => undefined);
    const column = content.columns.find(({ name }) => name === 'question')!.id;
    for (let edit = 0; edit < synced; edit++)
      if (content.cases[edit].cells[column] !== textAt(edit)) lost.add(edit);
  }
  let made = 0;
  async function editUpTo(count: number) {
    for (; made < count; made++) await pressAll(page, textAt(made), 'Enter');
  }

  await cell(page, 1, 'question').click();
  await page.evaluate(countSynced);
  const each = editCount / killCount;
  for (let kill = 0; kill < killCount; kill++) {
    await editUpTo(kill * each + 20 + kill);
    await untilShownSynced(page);
    // Every other kill comes at once, and the rest among edits that are on their way.
    if (kill % 2) await editUpTo(made + 3);
    await Promise.all([team.kill(), editUpTo((kill + 1) * each)]);
    // On another port, where the page cannot send again what the server has lost.
    const apart = await startTeam('--data', team.folder, '--port', '0');
    await checkStored(apart.address).finally(() => apart.stop('SIGKILL'));
    await team.start();
  }
  await untilSynced(page);
  await untilShownSynced(page);
  await checkStored(team.address);
  expect(await page.evaluate('counts.synced')).toBe(editCount);
  const figure = `${lost.size} of ${editCount.toLocaleString('en')}`;
  const work = `Edits lost after "Synced", over ${killCount} kills`;
  table.add(work, figure, '', '', 'none', lost.size === 0 ? 'yes' : '**no**');
  expect([...lost]).toEqual([]);
}
