import { rmSync } from 'node:fs';
import {
  test as base,
  expect,
  type Browser,
  type BrowserContext,
  type BrowserContextOptions,
  type Locator,
  type Page,
} from '@playwright/test';
import { folderWith } from '../../src/cli/testing/command';
import { startTeam } from '../../src/team/testing/team-process';
import { grid, importText } from './sheet';

/** A real `goldsheet team` on a free port, with a temporary data folder. */
export class TestTeam {
  readonly folder = folderWith({});
  /** An origin. It stays the same over restarts. */
  address = '';
  ownerLink = '';
  private server?: Awaited<ReturnType<typeof startTeam>>;

  constructor(private readonly flags: string[] = []) {}

  async start() {
    const port = this.address ? new URL(this.address).port : '0';
    const data = this.flags.includes('--database') ? [] : ['--data', this.folder];
    this.server = await startTeam(...data, '--port', port, ...this.flags);
    this.address = this.server.address;
    this.ownerLink = this.server.link ?? this.ownerLink;
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM') {
    await this.server?.stop(signal);
    this.server = undefined;
  }

  kill() {
    return this.stop('SIGKILL');
  }

  async restart() {
    await this.kill();
    await this.start();
  }

  async remove() {
    await this.kill();
    rmSync(this.folder, { recursive: true, force: true });
  }
}

const profiles: BrowserContext[] = [];

/** A tab of a browser with storage of its own. This file's `test` closes it. */
export async function newProfile(browser: Browser, options?: BrowserContextOptions): Promise<Page> {
  const context = await browser.newContext(options);
  profiles.push(context);
  return context.newPage();
}

/** Starts a server for each test. The addresses that `page.goto` is given are that server's. */
export const test = base.extend<{ team: TestTeam; closesProfiles: void }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads the fixtures' names from it.
  team: async ({}, use) => {
    const team = new TestTeam();
    await team.start();
    await use(team);
    await team.remove();
  },
  baseURL: ({ team }, use) => use(`${team.address}/`),
  closesProfiles: [
    // eslint-disable-next-line no-empty-pattern
    async ({}, use) => {
      await use();
      await Promise.all(profiles.splice(0).map((context) => context.close()));
    },
    { auto: true },
  ],
});

export const syncStatus = (page: Page): Locator =>
  page.getByRole('status', { name: 'Sync status' });
export const shareDialog = (page: Page): Locator => page.getByRole('dialog', { name: /^Share/ });

export async function expectSynced(page: Page) {
  await expect(syncStatus(page)).toHaveText('Synced');
}

/** Ends on the list for the owner's link, and in the sheet for an invite link. */
export async function joinAs(page: Page, link: string, name: string) {
  await page.goto(link);
  await page.getByRole('textbox', { name: 'Your name' }).fill(name);
  await page.getByRole('button', { name: 'Join', exact: true }).click();
  await expect(grid(page).or(page.getByRole('button', { name: 'New dataset' }))).toBeVisible();
}

export async function openShareDialog(page: Page) {
  await page.getByRole('button', { name: 'Share', exact: true }).click();
  await expect(shareDialog(page)).toBeVisible();
}

const roleNames = { editor: 'Can edit', rater: 'Can rate', viewer: 'Can view' };

/** A new link to the open dataset, which this shares if need be. */
export async function inviteLink(page: Page, role: keyof typeof roleNames = 'editor') {
  await openShareDialog(page);
  const dialog = shareDialog(page);
  await dialog.getByRole('combobox', { name: 'Role' }).selectOption({ label: roleNames[role] });
  await dialog.getByRole('button', { name: 'Create invite link' }).click();
  const field = dialog.getByRole('textbox', { name: 'Invite link' });
  await expect(field).toHaveValue(/#\/join\//);
  const link = await field.inputValue();
  await page.keyboard.press('Escape');
  await expect(dialog).toBeHidden();
  return link;
}

/** Shares the open dataset, and gives a link to edit it. */
export const share = (page: Page) => inviteLink(page);

/** Joins as the owner, imports the text and shares it. Gives a link to edit it. */
export async function shareText(page: Page, team: TestTeam, text: string, name = 'Engineer') {
  await joinAs(page, team.ownerLink, name);
  await importText(page, text);
  return share(page);
}
