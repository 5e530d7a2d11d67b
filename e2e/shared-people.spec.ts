import { expect, type Page } from '@playwright/test';
import { review } from './testing/raters';
import { expectPlace, expectRating, reviewMode } from './testing/review';
import {
  cell,
  chooseTool,
  expectCases,
  fillOutputs,
  grid,
  importText,
  notices,
} from './testing/sheet';
import { importCapitals, openListed } from './testing/storage';
import { inviteLink, joinAs, newProfile, test, type TestTeam } from './testing/team-server';

const cases = 'question,reply\nq1,r1\nq2,r2\nq3,r3\nq4,r4';
const lastChange = (page: Page) => page.getByRole('group', { name: 'Last change' });
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

async function shareAs(page: Page, team: TestTeam, role: 'editor' | 'rater' | 'viewer') {
  await joinAs(page, team.ownerLink, 'Engineer');
  await importText(page, cases);
  await fillOutputs(page, 'reply');
  return inviteLink(page, role);
}

test('members see where the others are, and who changed a cell', async ({
  page,
  browser,
  team,
}) => {
  const other = await newProfile(browser);
  await joinAs(other, await shareAs(page, team, 'editor'), 'Editor 2');
  await cell(other, 3, 'reply').click();
  await other.keyboard.type('new');
  await other.keyboard.press('Enter');
  await expect(cell(page, 4, 'reply')).toHaveAttribute('data-member', 'Editor 2');
  await expect(grid(page).locator('[data-member]')).toHaveCount(1);
  const here = page.getByRole('group', { name: 'Who is here' }).getByRole('button');
  await here.click();
  await expect(cell(page, 4, 'reply')).toHaveAttribute('data-cursor');
  await expect(lastChange(page)).toContainText('Added by you');
  await cell(page, 3, 'output').click();
  await expect(lastChange(page)).toContainText('Changed by Editor 2');

  const second = await other.context().newPage();
  await second.goto(other.url());
  await expect(cell(page, 1, 'question')).toHaveAttribute('data-member', 'Editor 2');
  await expect(here).toHaveText(['E2']);
  await review(other, 'Review mode');
  await expectPlace(other, 'Case 4 of 4');
  await other.keyboard.press('ArrowUp');
  await expect(reviewMode(other)).toContainText(/Also on this case: .Engineer/);
  await other.context().close();
  await expect(here).toHaveCount(0);
  await expect(grid(page).locator('[data-member]')).toHaveCount(0);
});

test('a rater can only rate, under the name that they joined with', async ({
  page,
  browser,
  team,
}) => {
  const rater = await newProfile(browser);
  await joinAs(rater, await shareAs(page, team, 'rater'), 'Rater 1');
  // From the first paint, and so before anything could be typed.
  expect(await cell(rater, 1, 'question').getAttribute('aria-readonly')).toBe('true');
  await expect(rater.getByRole('note', { name: 'Your role' })).toHaveText('Can rate');
  for (const name of [
    'Cases',
    'Evaluate',
    'Output',
    'Prompt',
    'Promote',
    'Add column',
    'Add criterion',
  ])
    await expect(button(rater, name)).toHaveCount(0);
  await cell(rater, 5, 'question').click();
  await expectCases(rater, 4);

  await button(rater, 'Settings').click();
  await rater.getByRole('textbox', { name: 'Your name' }).fill('Engineer');
  await rater.keyboard.press('Escape');
  await review(page, 'Team progress');
  await cell(rater, 1, 'question').click();
  await rater.keyboard.press('b');
  await expect(cell(rater, 1, 'question')).toHaveText('q1');
  const rows = page.getByRole('table', { name: 'Progress by person' }).locator('tbody tr');
  await expect(rows).toContainText([/Engineer \(you\)404/, /Rater 1413/, /Team413/]);

  await button(page, 'Split among people').click();
  await expect(page.getByRole('textbox', { name: 'People' })).toHaveValue('Engineer, Rater 1');
  await page.getByRole('textbox', { name: 'Overlap (%)' }).fill('0');
  await expect(page.getByText('Several people label 0 of 4')).toBeVisible();
  await button(page, 'Split').click();
  await expect(rater.getByRole('group', { name: 'Your progress' })).toHaveText(
    'Yours: 1 of 2 done',
  );
  await button(rater, 'Start rating').click();
  await expectPlace(rater, 'Case 2 of 2 in view');
  await expect(rater.getByRole('button', { name: /Accept output|Guidelines/ })).toHaveCount(0);
  await rater.keyboard.press('g');
  await expectRating(rater, 'Good');
  await expect(button(page, 'Team: 2 of 4')).toBeVisible();

  await cell(page, 1, 'output_rating').click();
  await expect(lastChange(page)).toContainText('Rated by Rater 1');
  await review(page, 'Label first: ratings');
  await expect(page.getByText('every member’s browser holds')).toBeVisible();
  await expect(lastChange(page)).toBeHidden();
  await button(page, 'Show everything').click();

  await cell(page, 1, 'output_rating').click();
  await page.keyboard.press('b');
  await review(page, 'Settle disagreements');
  await expect(page.getByRole('dialog')).toContainText('Nobody disagrees');
  await rater.keyboard.press('ArrowUp');
  await rater.keyboard.press('g');
  await expectRating(rater, 'Good');
  await expect(page.getByRole('group', { name: 'What was said' })).toContainText('Rater 1');
});

test('a viewer can look and sort, and edits only a copy of their own', async ({
  page,
  browser,
  team,
}) => {
  const viewer = await newProfile(browser);
  await joinAs(viewer, await shareAs(page, team, 'viewer'), 'Viewer');
  await expect(viewer.getByRole('note', { name: 'Your role' })).toHaveText('Can view');
  await button(viewer, 'question column menu').click();
  await expect(viewer.getByRole('menuitem')).toHaveText([
    'Sort ascending',
    'Sort descending',
    'Filter',
    'Wider',
    'Narrower',
    'Pin',
    'Hide',
  ]);
  await viewer.getByRole('menuitem', { name: 'Sort descending' }).click();
  await cell(viewer, 1, 'question').click();
  await viewer.keyboard.press('g');
  await expect(notices(viewer)).toContainText('You can view this dataset');
  await viewer.keyboard.press('Enter');
  const inspector = viewer.getByRole('complementary', { name: 'Case' });
  await expect(inspector.getByRole('textbox', { name: 'question' })).toHaveValue('q4');
  await expect(inspector.locator('textarea:not([readonly]), input, select')).toHaveCount(0);

  await button(page, 'Share').click();
  await button(page, 'Revoke Viewer').click();
  await button(page, 'Revoke').click();
  await expect(button(viewer, 'Evaluate')).toBeVisible();
  await inspector.getByRole('textbox', { name: 'question' }).fill('mine');
  await expect(cell(viewer, 1, 'question')).toHaveText('mine');
});

test('a viewer reads the criteria, and cannot send cases in from a dataset of their own', async ({
  page,
  browser,
  team,
}) => {
  await joinAs(page, team.ownerLink, 'Engineer');
  await importCapitals(page);
  const viewer = await newProfile(browser);
  await joinAs(viewer, await inviteLink(page, 'viewer'), 'Viewer');
  await importText(viewer, 'country\nChile\n');
  await cell(viewer, 1, 'country').click({ button: 'right' });
  await viewer.getByRole('menuitem', { name: 'Send to a dataset' }).click();
  await viewer.getByLabel('Send to').selectOption({ label: 'Capitals' });
  await button(viewer, 'Send').click();
  await expect(viewer.getByRole('dialog').getByRole('alert')).toContainText(
    '“Capitals” is shared. You can view this dataset, but not edit it.',
  );

  await viewer.goto('/');
  await openListed(viewer, 'Capitals');
  await expectCases(viewer, 3);
  await button(viewer, 'Prompt and criteria').click();
  const setup = viewer.getByRole('dialog', { name: 'Prompt and criteria' });
  await expect(setup.getByRole('region', { name: 'Outputs' })).toContainText('column: answer');
  await expect(setup.getByRole('region', { name: 'Criterion Right' })).toContainText('capital');
  await viewer.keyboard.press('Escape');
  await review(viewer, 'Review mode');
  await expectPlace(viewer, 'Case 1 of 3');
  await viewer.keyboard.press('x');
  await expect(notices(viewer)).toContainText('You can view this dataset');
});

test('a teammate’s answer is neither changed with its question nor copied with its case', async ({
  page,
  browser,
  team,
}) => {
  const link = await shareAs(page, team, 'rater');
  await review(page, 'Add a question');
  await page.getByRole('dialog').getByLabel('Name').fill('Tone');
  await button(page, 'Add question').click();
  const rater = await newProfile(browser);
  await joinAs(rater, link, 'Rater 1');
  await cell(rater, 1, 'Tone').click();
  await rater.keyboard.press('5');
  await expect(cell(page, 1, 'Tone')).toHaveText('5');

  await button(page, 'Tone column menu').click();
  await page.getByRole('menuitem', { name: /^Edit/ }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('textbox', { name: 'To', exact: true }).fill('4');
  await button(page, 'Save').click();
  await expect(dialog.getByRole('alert')).toContainText('Only Rater 1 can change their answers');
  await expect(dialog.getByRole('checkbox')).toHaveCount(0);
  await dialog.getByRole('textbox', { name: 'To', exact: true }).fill('7');
  await button(page, 'Save').click();
  await expect(dialog).toBeHidden();

  await cell(page, 1, 'Tone').click();
  await chooseTool(page, 'Cases', 'Send to a dataset');
  await page.getByLabel('Send to').selectOption({ label: 'This dataset' });
  await button(page, 'Send').click();
  await expect(notices(page)).toContainText('Other members’ answers were not copied');
  await expectCases(rater, 5);
  await expect(cell(page, 5, 'Tone')).toHaveText('');
});
