import { expect, test, type Browser, type Page } from '@playwright/test';
import { draftOf } from '#core/coverage/testing/draft';
import { ratingQuestion } from '#core/model/labels/questions';
import { readIncoming } from '#core/raters/read-incoming';
import { answer, ask, outputs } from '#core/raters/testing/labelling';
import { audit } from './testing/audit';
import { chooseFileToMerge, expectMergeSummary, review, splitAmong } from './testing/raters';
import { openDraft, withColumnVariants } from './testing/seed';
import { cell, expectCases, expectSaved, grid, notices, paste, pressAll } from './testing/sheet';
import { button, exportText, openListed, openTab, restore } from './testing/storage';

const dialog = (page: Page) => page.getByRole('dialog');
const yours = (page: Page) => page.getByRole('group', { name: 'Your progress' });
const teamButton = (page: Page) => page.getByRole('button', { name: /^Team: / });
const inputs = (page: Page) => grid(page).locator('[role=gridcell][data-column=input]');

async function expectRows(page: Page, table: string, rows: (string | RegExp)[]) {
  const body = page.getByRole('table', { name: table }).locator('tbody tr');
  await expect(body).toHaveText(rows, { useInnerText: true });
}

function twoVariants(count: number) {
  const rows = Array.from({ length: count }, (_, at) => ({
    input: `pregunta ${at}`,
    small: `corta ${at}`,
    large: `larga ${at}`,
  }));
  const draft = draftOf(['input', 'small', 'large'], rows);
  for (const column of draft.columns.slice(1))
    draft.apply([
      { to: 'column', id: column.id, before: column, after: { ...column, hidden: true } },
    ]);
  return withColumnVariants(draft, ['small', 'large']);
}

async function receive(browser: Browser, backup: string) {
  const page = await (await browser.newContext()).newPage();
  await page.goto('/');
  await restore(page, backup, { isOwn: false });
  await openListed(page, 'Test');
  return page;
}

test('three profiles split, label and merge a set with nothing lost', async ({ page, browser }) => {
  test.slow();
  const [draft] = twoVariants(6);
  ask(draft, { kind: 'scale', min: 1, max: 5 });
  await openDraft(page, draft);
  await splitAmong(page, 'Ana, Ben, 千尋', '50');
  await expectRows(page, 'Shares', ['Ana 3 2', 'Ben 3 2', '千尋 3 2']);
  await button(page, 'Split').click();
  await expect(teamButton(page)).toHaveText('Team: 0 of 9');
  const sent = await exportText(page, 'Backup');

  // What each gives every case: the rating and tone of the small variant, then of the large.
  const people = [
    { name: 'Ana', page, keys: 'g1b5' },
    { name: 'Ben', page: await receive(browser, sent), keys: 'g2g5' },
    { name: '千尋', page: await receive(browser, sent), keys: 'g3b5' },
  ];
  const columns = ['output_rating', 'Tone', 'large.output_rating', 'large.Tone'];
  const given: string[] = [];
  for (const { name, page: own, keys } of people) {
    await own.getByRole('region', { name: 'Which are you?' }).getByRole('button', { name }).click();
    await expectCases(own, 3);
    await expect(yours(own)).toHaveText('Yours: 0 of 3 done');
    for (const [at, column] of columns.entries()) {
      await cell(own, 1, column).click();
      await cell(own, 3, column).click({ modifiers: ['Shift'] });
      await pressAll(own, keys[at]);
    }
    await expect(yours(own)).toHaveText('Yours: 3 of 3 done');
    await expect(teamButton(own)).toHaveText('Team: 3 of 9');
    const cases = (await inputs(own).allInnerTexts()).map((text) => text.trim()).filter(Boolean);
    given.push(...cases.map((input) => `${input} ${name} ${keys}`));
  }

  for (const [at, { page: theirs }] of people.slice(1).entries()) {
    await chooseFileToMerge(page, await exportText(theirs, 'Backup'), 'theirs.goldsheet');
    await expectMergeSummary(page, /^0 added, 3 changed, 3 unchanged/);
    await button(page, 'Merge').click();
    await expect(teamButton(page)).toHaveText(`Team: ${6 + 3 * at} of 9`);
  }
  await expectSaved(page);
  await page.reload();
  await expectCases(page, 3);
  await button(page, 'My cases').click();
  await teamButton(page).click();
  const all = ['Ana (you) 3 3 0 100%', 'Ben 3 3 0 100%', '千尋 3 3 0 100%', 'Team 9 9 0 100%'];
  await expectRows(page, 'Progress by person', all);
  await pressAll(page, 'Escape');

  const merged = await exportText(page, 'Backup');
  const { cases } = await readIncoming({ file: new File([merged], 'all.goldsheet'), name: 'Test' });
  const kept = cases.flatMap((testCase) => {
    const variants = [testCase, ...Object.values(testCase.others!)];
    return Object.entries(testCase.ratings!).map(([rater, { raterName }]) => {
      const keys = variants.map(
        ({ ratings, outputAnswers }) =>
          `${ratings![rater].value![0]}${Object.values(outputAnswers!)[0][rater].value}`,
      );
      expect(testCase.assignedTo).toContain(raterName);
      return `${testCase.cells.input} ${raterName} ${keys.join('')}`;
    });
  });
  expect(given).toHaveLength(9);
  expect(kept.sort()).toEqual(given.sort());

  await review(page, 'Agreement between raters');
  await expectRows(page, 'Agreement by question', [
    /^Rating, all variants\s+6\s+67%\s+0\.31\s/,
    /^Rating, small\s+3\s+100%\s+–\s+Undefined: every answer is the same/,
    /^Rating, large\s+3\s+33%\s+-0\.25\s/,
    /^Tone, all variants\s+6\s+50%/,
    /^Tone, small\s+3\s+0%\s+-0\.25\s/,
    /^Tone, large\s+3\s+100%\s+–/,
  ]);
  await button(page, '3 to settle: Tone, small').click();
  await expect(page.getByRole('status', { name: 'Queue' })).toHaveText('1 of 3 · 3 to settle');
  await expect(page.locator('.disagreements')).toBeFocused();
  await pressAll(page, '4', '4', '4');
  await expect(page.getByRole('status', { name: 'Queue' })).toContainText('All settled');
  await pressAll(page, 'Escape');
  await expect(grid(page).locator('[data-column=Tone]', { hasText: '4' })).toHaveCount(3);

  // The merged set goes back out, and a colleague sees the whole team's progress.
  const ben = people[1].page;
  await chooseFileToMerge(ben, merged, 'all.goldsheet');
  await button(ben, 'Merge').click();
  await expect(teamButton(ben)).toHaveText('Team: 9 of 9');
  await expect(yours(ben)).toHaveText('Yours: 3 of 3 done');
});

test('a split takes new cases and people, can be undone, and shows live in another tab', async ({
  page,
}) => {
  await openDraft(page, outputs(12));
  await splitAmong(page, 'Ana, ana', '120');
  await expect(dialog(page).getByRole('alert')).toHaveText([/twice/, /from 0 to 100/]);
  await expect(button(page, 'Split')).toBeDisabled();
  await splitAmong(page, 'Ana, Ben', '0');
  await audit(page, 'split', page.getByRole('table', { name: 'Shares' }));
  await button(page, 'Split').click();
  await button(page, 'Which are you?').click();
  await button(page, 'This is me: Ana').click();
  await expectCases(page, 6);
  await review(page, 'Label first: ratings');
  await expect(button(page, 'My cases')).toHaveAttribute('aria-pressed', 'true');
  await cell(page, 1, 'output').click();
  await pressAll(page, 'g');
  await expect(yours(page)).toHaveText('Yours: 1 of 6 done');

  const other = await openTab(page);
  await teamButton(other).click();
  await button(other, 'Add a person').click();
  await dialog(other).getByRole('textbox', { name: 'Name' }).fill('Zoë');
  await pressAll(other, 'Enter');
  await expect(notices(other)).toContainText('Zoë took 4 cases from the others.');
  await expect(yours(page)).toHaveText('Yours: 1 of 4 done');
  await expectCases(page, 4);
  await notices(other).getByRole('button', { name: 'Undo' }).click();
  await expectCases(page, 6);
  await other.close();

  await button(page, 'My cases').click();
  await cell(page, 13, 'input').click();
  await paste(page, 'uno\ndos');
  await expect(teamButton(page)).toHaveText('Team: 1 of 12 · 2 not dealt out');
  await teamButton(page).click();
  await audit(page, 'team', page.getByRole('table', { name: 'Progress by person' }));
  await button(page, 'Deal out').click();
  await expectRows(page, 'Shares', ['Ana 1 0', 'Ben 1 0']);
  await button(page, 'Split').click();
  await button(page, 'Show the team').click();
  await expectRows(page, 'Progress by person', [
    'Ana (you) 7 1 6 14%',
    'Ben 7 0 7 0%',
    'Team 14 1 13 7%',
  ]);
  await button(page, 'More for Ben').click();
  await page.getByRole('menuitem', { name: 'Remove from the team' }).click();
  await expect(yours(page)).toHaveText('Yours: 1 of 14 done');
  const old = await exportText(page, 'Backup');
  await teamButton(page).click();
  await button(page, 'End the split').click();
  await expect(teamButton(page)).toBeHidden();
  await pressAll(page, 'ControlOrMeta+z');
  await expect(teamButton(page)).toHaveText('Team: 1 of 14');

  await pressAll(page, 'ControlOrMeta+Shift+z');
  await button(page, 'Show everything').click();
  await chooseFileToMerge(page, old, 'old.goldsheet');
  await expect(page.getByRole('radio', { name: 'Leave this sheet unsplit' })).toBeChecked();
  await expect(button(page, 'Merge')).toBeDisabled();
  await page.getByRole('radio', { name: 'Take the file’s split: Ana' }).check();
  await button(page, 'Merge').click();
  await expect(teamButton(page)).toHaveText('Team: 1 of 14');
});

test('every kind of question is settled in the one queue', async ({ page }) => {
  const [small, large] = twoVariants(2);
  const between = [small.variant, large.variant];
  const tags = ask(small, {
    name: 'Temas',
    about: 'case',
    columns: ['input'],
    kind: 'tags',
    options: ['pago', 'envío', 'cuenta'],
  });
  const preferred = ask(small, { name: 'Preferred', about: 'pair', kind: 'preference', between });
  const fix = ask(small, { name: 'Fix', kind: 'text' });
  for (const [own, question, mine, theirs] of [
    [large, ratingQuestion, 'good', 'bad'],
    [small, tags, ['pago'], ['pago', 'envío']],
    [small, preferred, ...between],
    [small, fix, 'Más corta', 'Más amable'],
  ] as const) {
    answer(own, 'c1', question, 'me', mine);
    answer(own, 'c1', question, 'Ben', theirs);
  }
  await openDraft(page, small);
  await review(page, 'Agreement between raters');
  await button(page, 'Temas').click();
  await expectRows(page, 'Agreement by tag', [/^pago.*Undefined/, /^envío\s+0\.00/, /^cuenta/]);
  await audit(page, 'agreement', page.getByRole('table', { name: 'Pairs of raters' }));
  await button(page, 'Settle disagreements').click();

  const queue = page.getByRole('status', { name: 'Queue' });
  await expect(queue).toHaveText('1 of 3 · 3 to settle');
  await expect(page.getByRole('group', { name: 'Output of large' })).toContainText('larga 1');
  await pressAll(page, 'b');
  await expect(page.getByRole('group', { name: 'Temas', exact: true })).toContainText('envío');
  await audit(page, 'queue', queue);
  await page.getByRole('dialog').locator('.disagreements').focus();
  await pressAll(page, '2', '3');
  await pressAll(page, 'Enter');
  await expect(queue).toHaveText('3 of 3 · 1 to settle');
  await page
    .getByRole('group', { name: 'Settle Preferred' })
    .getByRole('button', { name: 'Tie' })
    .click();
  await expect(queue).toContainText('All settled');
  await dialog(page).getByRole('combobox', { name: 'Question' }).selectOption('Fix, small');
  await button(page, 'Use this: Ben').click();
  await dialog(page).getByRole('textbox', { name: 'Fix' }).pressSequentially('¡');
  await pressAll(page, 'Escape');
  await button(page, 'Keep editing').click();
  await button(page, 'Settle').click();
  await expect(queue).toHaveText('1 of 1 · All settled');
  await pressAll(page, 'Escape');

  await expect(cell(page, 2, 'Fix')).toContainText(/¡Más amable|Más amable¡/);
  await expect(cell(page, 2, 'large.output_rating').getByRole('img')).toHaveAccessibleName('Bad');
  await expect(cell(page, 2, 'Temas')).toHaveText(/envío.*cuenta/);
  await expect(cell(page, 2, 'Preferred')).toHaveText(/tie/i);
});
