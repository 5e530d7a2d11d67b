import { expect } from '@playwright/test';
import { readPage } from '../../src/cli/testing/manual';
import { cell, fillOutputs, importText } from '../testing/sheet';
import { expectSynced, inviteLink, joinAs, newProfile, test } from '../testing/team-server';
import { camera, takePicture } from './picture';

test.use(camera);

test('three people in one sheet', async ({ page, browser, team }) => {
  const lines = readPage('data/support-triage/cases.jsonl').trim().split('\n');
  const rows = lines.map((line) => {
    const { ticket, category, recorded_output: reply } = JSON.parse(line);
    return JSON.stringify({ ticket, category, reply });
  });
  await joinAs(page, team.ownerLink, 'Engineer');
  await importText(page, rows.join('\n'), 'cases.jsonl', 'Support triage');
  await fillOutputs(page, 'reply');
  await page.reload();
  const link = await inviteLink(page, 'rater');
  for (const [name, numbers] of [
    ['Rater 1', [1, 2, 3, 4]],
    ['Rater 2', [7, 8, 9]],
  ] as const) {
    const rater = await newProfile(browser);
    await joinAs(rater, link, name);
    for (const number of numbers) {
      const category = await cell(rater, number, 'category').innerText();
      await cell(rater, number, 'output').click();
      await rater.keyboard.press(JSON.parse(rows[number - 1]).reply.includes(category) ? 'g' : 'b');
    }
    await expectSynced(rater);
  }
  await cell(page, 2, 'category').click();
  await expect(page.getByText('Team: 7 of 30')).toBeVisible();
  await expectSynced(page);
  await takePicture(page, 'together');
});
