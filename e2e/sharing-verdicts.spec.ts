import { expect, type Page } from '@playwright/test';
import { startFakeServer, type FakeServer } from '../src/providers/testing/fake-server';
import { outputDialog, runOutput, writePrompt } from './testing/prompt';
import { cell, expectColumn, fillOutputs, importText, notices } from './testing/sheet';
import { expectSynced, joinAs, newProfile, share, test as base } from './testing/team-server';

const test = base.extend<{ server: FakeServer }>({
  // eslint-disable-next-line no-empty-pattern
  server: async ({}, use) => {
    const server = await startFakeServer();
    await use(server);
    await server.close();
  },
});

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const capitals =
  'country,expected,answer\n日本,東京,東京\nPerú,Lima,Cusco\nÍsland,Reykjavík,Reykjavík';

async function addCriterion(page: Page, name: string) {
  await button(page, 'Add criterion').click();
  await page.getByRole('dialog').getByLabel('Name', { exact: true }).fill(name);
  await button(page, 'Save').click();
  await expect(page.getByRole('dialog')).toBeHidden();
}

test('verdicts from before sharing and after it reach a teammate, and stay', async ({
  page,
  browser,
  team,
}) => {
  await joinAs(page, team.ownerLink, 'Engineer');
  await importText(page, capitals);
  await fillOutputs(page, 'answer');
  await addCriterion(page, 'Right');
  await button(page, 'Evaluate').click();
  await expectColumn(page, 'Right', [/PASS/, /FAIL/, /PASS/]);
  const other = await newProfile(browser);
  await joinAs(other, await share(page), 'Rater 1');
  await expectColumn(other, 'Right', [/PASS/, /FAIL/, /PASS/]);

  await cell(other, 2, 'expected').click();
  await other.keyboard.type('Cusco\n');
  await button(other, 'Evaluate').click();
  await expectColumn(other, 'Right', [/PASS/, /PASS/, /PASS/]);
  await expectSynced(other);
  await other.close();
  await expectColumn(page, 'Right', [/PASS/, /PASS/, /PASS/]);
  await page.reload();
  await expectColumn(page, 'Right', [/PASS/, /PASS/, /PASS/]);
});

test('a teammate watches a run, cannot start it too, and is free once it vanishes', async ({
  page,
  browser,
  team,
  server,
}) => {
  server.onChat = ({ prompt }) => ({ text: prompt, hold: prompt === 'Reykjavík' });
  await joinAs(page, team.ownerLink, 'Engineer');
  await importText(page, capitals);
  await addCriterion(page, 'Right');
  await writePrompt(page, server, { message: '{{ answer }}' });
  const other = await newProfile(browser);
  await joinAs(other, await share(page), 'Rater 1');
  await writePrompt(other, server);
  await expectSynced(other);

  await runOutput(page);
  const job = other.getByRole('group', { name: 'Engineer: Making outputs' });
  await expect(job).toHaveText('Engineer: Making outputs, 2 of 3');
  await expectColumn(other, 'output', [/東京/, /Cusco/]);
  await expect(button(other, 'Cancel')).toBeHidden();
  await button(other, 'Output').click();
  await expect(notices(other)).toContainText('already under way in the browser of Engineer');
  await expect(outputDialog(other)).toBeHidden();

  await page.close();
  await expect(job).toBeHidden();
  await expect(button(other, 'Resume')).toBeHidden();
  server.onChat = ({ prompt }) => prompt;
  await runOutput(other);
  await expectColumn(other, 'Right', [/PASS/, /FAIL/, /PASS/]);
});
