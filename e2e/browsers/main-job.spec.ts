import { expect } from '@playwright/test';
import Papa from 'papaparse';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { folderWith } from '../../src/cli/testing/command';
import { expectColumn, cell as ownersCell } from '../testing/sheet';
import { capitals, importCapitals, typeInto } from '../testing/storage';
import { joinAs, share, test as withTeam } from '../testing/team-server';
import { launchFirefox } from './drivers/firefox';
import { launchWebKit } from './drivers/webkit';
import { byRole, cell, Tab } from './tab';

const saveStatus = byRole('status', 'Save status');
const syncStatus = byRole('status', 'Sync status');
const passCount = byRole('columnheader', /Equals/);

withTeam.describe.configure({ mode: 'parallel' });

for (const [browser, launch] of Object.entries({ Firefox: launchFirefox, WebKit: launchWebKit })) {
  const test = withTeam.extend<{ folder: string; tab: Tab }>({
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here.
    folder: async ({}, use) => {
      const folder = folderWith({ 'cases.csv': capitals });
      await use(folder);
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
    tab: async ({ folder }, use, info) => {
      const driver = await launch(folder);
      await use(new Tab(driver));
      try {
        if (info.status !== 'passed')
          await info.attach('page', { body: Buffer.from(await driver.screenshot()) });
      } finally {
        await driver.close();
      }
    },
  });

  test(`${browser}: import, paste, edit, reload, grade, rate and export`, async ({ tab, folder }, {
    config,
  }) => {
    await tab.open(config.webServer!.url!);
    await tab.press('New dataset');
    await tab.click(byRole('textbox', 'Name'));
    await tab.type('capitals');
    await tab.driver.chooseFile(join(folder, 'cases.csv'));
    await tab.expectText(cell(2, 'capital')).toBe('東京');

    await tab.copy('Україна\tКиїв\tКиїв\nمصر\tالقاهرة\t"two\nlines"');
    await tab.click(cell(4, 'country'));
    await tab.driver.press('Control', 'v');
    await tab.expectText(cell(5, 'country')).toBe('مصر');

    await tab.click(cell(3, 'answer'));
    await tab.type('bergen\n');
    await tab.reload();
    await tab.expectText(cell(3, 'answer')).toBe('bergen');

    await tab.press('answer column menu');
    await tab.click(byRole('menuitem', /^Use as outputs/));
    await tab.press('Use as outputs');
    await tab.press('Add criterion');
    await tab.press('Save');
    await tab.press('Evaluate');
    await tab.expectText(passCount).toContain('2 of 5');

    await tab.click(cell(2, 'output'));
    await tab.type('b');
    await tab.expect(`!!${byRole('img', 'Bad')}`).toBe(true);
    await tab.expectText(saveStatus).toBe('Saved');
    await tab.reload();
    await tab.expectText(passCount).toContain('2 of 5');

    await tab.press('Export');
    await tab.click(byRole('menuitem', /^CSV/));
    const path = join(folder, 'capitals.csv');
    const exported = () =>
      existsSync(path) &&
      Papa.parse(readFileSync(path, 'utf8'), { header: true, skipEmptyLines: true }).data.map(
        (row) => [row.country, row.output, row.output_rating, row['criterion.Equals']],
      );
    await expect.poll(exported).toEqual([
      ['Perú', 'Lima', '', 'pass'],
      ['日本', '京都', 'bad', 'fail'],
      ['Norge', 'bergen', '', 'fail'],
      ['Україна', 'Київ', '', 'pass'],
      ['مصر', 'two\nlines', '', 'fail'],
    ]);
  });

  test(`${browser}: join a dataset that Chromium shares, and work in it together`, async ({
    tab,
    team,
    page: owner,
  }) => {
    await joinAs(owner, team.ownerLink, 'Engineer');
    await importCapitals(owner);
    await tab.open(await share(owner));
    await tab.click(byRole('textbox', 'Your name'));
    await tab.type('rater 1');
    await tab.press('Join');
    await tab.expectText(cell(2, 'output')).toBe('京都');

    await typeInto(owner, 1, 'capital', 'Qusqu');
    await tab.expectText(cell(1, 'capital')).toBe('Qusqu');
    await tab.click(cell(3, 'country'));
    await tab.type('noreg\n');
    await tab.click(cell(2, 'output'));
    await tab.type('b');
    await tab.reload();
    await tab.expectText(syncStatus).toBe('Synced');
    await expectColumn(owner, 'country', ['Perú', '日本', 'noreg']);
    await expect(ownersCell(owner, 2, 'output_rating').getByRole('img')).toHaveAccessibleName(
      /Bad/,
    );
  });
}
