import type { Locator, Page } from '@playwright/test';
import { saveQuestion } from '#core/commands/testing/at-once';
import { audit, escapeFrom, laptop, scrollingSideways, zoomed } from './testing/audit';
import { panel as coverage, showTab } from './testing/coverage';
import { follow, promote, runEval, runStatus } from './testing/evals';
import { chooseFakeModel, connectionForm, expect, test } from './testing/models';
import { contestOf, withChoices } from './testing/preference';
import { promptPanel, writePrompt } from './testing/prompt';
import { chooseFileToMerge, nameRater, review } from './testing/raters';
import { openDraft, perform } from './testing/seed';
import {
  cell,
  chooseTool,
  expectCases,
  fillOutputs,
  grid,
  importText,
  openColumnMenu,
} from './testing/sheet';
import { button, importCapitals } from './testing/storage';

const dialog = (page: Page, name: string) => page.getByRole('dialog', { name });
const choose = (page: Page, name: string) => page.getByRole('menuitem', { name }).press('Enter');
const inspector = (page: Page) => page.getByRole('complementary', { name: 'Case' });

/** Audits the dialog that is opening, and leaves it by Escape. */
async function visit(page: Page, title: string, opener?: Locator) {
  await audit(page, title, dialog(page, title));
  await escapeFrom(page, dialog(page, title), opener);
}

async function visitByButton(page: Page, name: string, title = name) {
  const opener = page.getByRole('button', { name: new RegExp(`^${name}`) }).first();
  await opener.press('Enter');
  await visit(page, title, opener);
}

async function visitMenu(page: Page, name: string) {
  await button(page, name).press('Enter');
  await audit(page, `${name} menu`, page.getByRole('menu'));
  await escapeFrom(page, page.getByRole('menu'), button(page, name));
}

async function openSample(page: Page) {
  await page.goto('/');
  await page.getByRole('button', { name: 'Support triage' }).click();
  await expectCases(page, 30);
  await button(page, 'Evaluate').click();
  await expect(cell(page, 4, 'Category')).toContainText('FAIL');
}

async function inspect(page: Page, number: number) {
  await cell(page, number, 'output').click({ position: { x: 5, y: 5 } });
  await page.keyboard.press('Space');
}

// Each journey makes some twenty stops.
test.describe.configure({ timeout: 360_000 });

test('the grid keeps room beside every panel, in a small or zoomed window', async ({ page }) => {
  await openSample(page);
  await button(page, 'Coverage').click();
  await expect(coverage(page).getByRole('group', { name: 'To do' })).toBeVisible();
  for (const name of ['billing', 'urgent']) {
    const bar = coverage(page).getByRole('button', { name: new RegExp(`^${name}: .* pass`) });
    await expect.soft(bar).toBeInViewport({ ratio: 1 });
  }
  await inspect(page, 4);
  await button(page, 'Prompt').click();
  await expect(promptPanel(page)).toBeVisible();
  for (const size of [page.viewportSize()!, laptop, zoomed]) {
    await page.setViewportSize(size);
    const { width, height } = (await grid(page).boundingBox())!;
    expect.soft(width, `the grid’s width at ${size.width}`).toBeGreaterThanOrEqual(400);
    expect.soft(height, `the grid’s height at ${size.width}`).toBeGreaterThanOrEqual(150);
    expect.soft(await scrollingSideways(page)).toEqual([]);
  }
});

test('the sheet, its panels, menus and dialogs', async ({ page }) => {
  await openSample(page);
  await inspect(page, 4);
  await audit(page, 'inspector', inspector(page));
  await inspector(page).focus();
  await escapeFrom(page, inspector(page));

  await button(page, 'Coverage').click();
  await expect(coverage(page).getByRole('tab')).toHaveCount(6);
  for (const name of await coverage(page).getByRole('tab').allTextContents()) {
    await showTab(page, name);
    const tab = coverage(page).getByRole('tabpanel', { name });
    await expect(tab.getByRole('progressbar')).toHaveCount(0);
    await audit(page, name, tab, '[aria-label=Coverage]');
  }
  await showTab(page, 'Lengths');
  await visitByButton(page, 'Input: ', 'Input columns');
  await showTab(page, 'Overview');
  await visitByButton(page, 'Dimensions');
  await escapeFrom(page, coverage(page));

  await visitByButton(page, 'Filter');
  await visitByButton(page, 'Columns');
  for (const name of ['Cases', 'Review', 'More tools', 'Run one criterion', 'Export']) {
    await visitMenu(page, name);
  }
  await visitMenu(page, 'Category column menu');
  await button(page, 'Export').press('Enter');
  await choose(page, 'Golden JSON');
  await visit(page, 'Export golden JSON', button(page, 'Export'));
  await button(page, 'Export').press('Enter');
  await choose(page, 'For CI');
  await visit(page, 'Export for CI', button(page, 'Export'));

  await cell(page, 1, 'output').click({ button: 'right' });
  await audit(page, 'case menu', page.getByRole('menu'));
  await escapeFrom(page, page.getByRole('menu'));
  await chooseTool(page, 'Cases', 'Draw a holdout');
  await visit(page, 'Draw a holdout');
  await page.keyboard.press('?');
  await visit(page, 'Keyboard shortcuts');
  await page.keyboard.press('ControlOrMeta+k');
  await visit(page, 'Commands');
  await page.keyboard.press('ControlOrMeta+h');
  await audit(page, 'replace', button(page, 'Replace all'), 'nav');
  await escapeFrom(page, button(page, 'Replace all'));
});

test('the list, settings, evals and criteria', async ({ page }) => {
  await page.goto('/');
  await audit(page, 'empty list', page.getByRole('button', { name: 'Support triage' }));
  await visitByButton(page, 'New dataset');
  await visitByButton(page, 'Restore', 'Restore a backup');
  await button(page, 'Settings').press('Enter');
  await audit(page, 'Settings', dialog(page, 'Settings'));
  await visitByButton(page, 'Add connection');
  await expect(connectionForm(page)).toBeHidden();
  await escapeFrom(page, dialog(page, 'Settings'), button(page, 'Settings'));

  await importCapitals(page);
  await visitByButton(page, 'Promote', 'Promote to an eval');
  await promote(page, 'First');
  await visitByButton(page, 'Run$', 'Run version 1');
  await runEval(page);
  await audit(page, 'run', runStatus(page));
  await follow(page, 'Capitals');
  await fillOutputs(page, 'capital');
  await button(page, 'Promote').click();
  await button(page, 'First').click();
  await button(page, 'Update the eval').click();
  await runEval(page);
  await button(page, 'Compare with run 1').click();
  await page.getByRole('button', { name: '1 fixed' }).click();
  await audit(page, 'comparison', page.getByRole('table', { name: 'Changed cases' }));
  await follow(page, 'Evals');
  await audit(page, 'eval', page.getByRole('link', { name: 'Run 2', exact: true }));
  await visitMenu(page, 'Actions for this eval');
  await visitMenu(page, 'Actions for version 1');
  await visitByButton(page, 'Import a report');
  await follow(page, 'Snapshots');
  await audit(page, 'snapshots', page.getByRole('table', { name: 'Snapshots' }));
  await page.getByRole('button', { name: 'Compare with the draft' }).last().press('Enter');
  await visit(page, 'and the draft', button(page, 'Compare with the draft'));

  await importText(page, 'q,a\nuno,1', 'old.csv', 'Old');
  await button(page, 'Add criterion').press('Enter');
  const type = dialog(page, 'New criterion').getByLabel('Type', { exact: true });
  await expect(type).toBeVisible();
  for (const label of await type.getByRole('option').allTextContents()) {
    await type.selectOption({ label });
    await audit(page, `criterion ${label}`, type);
  }
  await escapeFrom(page, type);

  await follow(page, 'Datasets');
  await visitMenu(page, 'Actions for Old');
  await button(page, 'Actions for Old').click();
  await choose(page, 'Delete');
  await page.getByText('Trash (1)').click();
  await audit(page, 'list and trash', page.getByRole('table', { name: 'Datasets' }));
});

test('raters, failure analysis, the prompt and generation', async ({ page, server }) => {
  const table = (...rows: string[]) => ['q,gold,answer,output_rating', ...rows].join('\n');
  await importText(page, 'q,gold,answer\nuno,a,a\ndos,b,x\ntres,c,x\ncuatro,d,x\ncinco,e,x');
  await openColumnMenu(page, 'answer');
  await choose(page, 'Use as outputs');
  await visit(page, 'Use a column as outputs');
  await fillOutputs(page, 'answer');
  await button(page, 'Add criterion').click();
  await button(page, 'Save').click();
  await button(page, 'Evaluate').click();
  for (const [index, key] of [...'gbbbb'].entries()) {
    await cell(page, index + 1, 'output_rating').click();
    await page.keyboard.press(key);
  }
  await openColumnMenu(page, 'Equals');
  await choose(page, 'Compare with ratings');
  await visit(page, 'Compare with ratings');

  await chooseTool(page, 'Review', 'Analyze failures');
  await audit(page, 'analysis', button(page, 'Write modes by hand'));
  await button(page, 'Write modes by hand').click();
  await button(page, 'Add mode').click();
  await page.keyboard.type('Inventa');
  await audit(page, 'modes', button(page, 'Assign by hand'));
  await button(page, 'Assign by hand').click();
  await page.getByRole('dialog').getByRole('listitem').first().press('1');
  await audit(page, 'board', button(page, 'Confirm'));
  await button(page, 'Confirm').click();
  const modes = page.getByRole('region', { name: 'Failure modes' });
  await audit(page, 'failure modes', modes);
  await button(page, 'Review all failures').focus();
  await escapeFrom(page, modes);

  await chooseFileToMerge(page, table('uno,A,a,bad', 'dos,b,x,bad', 'seis,f,f,'));
  await nameRater(page, 'Ana');
  await page.getByRole('combobox', { name: 'Match cases by' }).selectOption('q');
  await audit(page, 'merge', button(page, 'Keep theirs for all'));
  await button(page, 'Keep theirs for all').click();
  await button(page, 'Merge').click();
  await expectCases(page, 6);
  for (const title of ['Agreement between raters', 'Settle disagreements']) {
    await review(page, title);
    await visit(page, title);
  }

  await writePrompt(page, server, { system: 'Responde', message: '{{ q }}' });
  await promptPanel(page).getByText('Parameters').click();
  await audit(page, 'prompt', promptPanel(page));
  await escapeFrom(page, promptPanel(page));
  await visitByButton(page, 'Output$', 'Make outputs');
  await openColumnMenu(page, 'output');
  await choose(page, 'Use an HTTP request');
  await page.getByRole('textbox', { name: 'Endpoint' }).fill(server.baseUrl);
  await page.getByRole('combobox', { name: 'Authentication' }).selectOption('Bearer token');
  await visitByButton(page, 'Add secret');
  await audit(page, 'request', dialog(page, 'Outputs from an HTTP request'));
  await page.keyboard.press('Escape');
  await audit(page, 'discard', dialog(page, 'Discard your work?'));
  await button(page, 'Discard').click();
  await openColumnMenu(page, 'gold');
  await choose(page, 'Column type');
  await page.getByRole('radio', { name: 'Fetched over HTTP' }).check();
  await visit(page, 'Type of the column');

  const cells = { q: 'siete', gold: 'g', answer: 'g' };
  server.onChat = () => JSON.stringify({ cases: [{ scenario: 'otro', cells }] });
  await chooseTool(page, 'Cases', 'Generate cases');
  await chooseFakeModel(page, dialog(page, 'Generate cases'), server);
  await page.getByRole('textbox', { name: 'Count' }).fill('1');
  await audit(page, 'generate', button(page, 'Generate'));
  await button(page, 'Generate').click();
  await audit(page, 'generated', dialog(page, 'Review the generated cases'));
  await button(page, 'Add 1 case').click();
  await chooseTool(page, 'Cases', 'Generated batches');
  await visit(page, 'Generated batches');

  await button(page, 'Add criterion').click();
  await page.getByLabel('Type', { exact: true }).selectOption({ label: 'Judge' });
  await chooseFakeModel(page, dialog(page, 'New criterion'), server);
  await page.getByRole('textbox', { name: 'Rubric' }).fill('Es correcto');
  await button(page, 'Save').click();
  await expect(dialog(page, 'New criterion')).toBeHidden();
  await visitByButton(page, 'Evaluate$', 'Evaluate with a model');

  await review(page, 'Label first: ratings');
  await audit(page, 'label first', page.getByRole('region', { name: 'Label first' }));
});

test('variants and questions', async ({ page }) => {
  const rows = [1, 2].map((at) => ({ q: `¿${at}?`, corto: `sí ${at}`, largo: `claro ${at}` }));
  const draft = withChoices(contestOf(rows, ['corto', 'largo']), [0]);
  for (const asked of [
    { name: 'Tono', kind: 'scale', min: 1, max: 5 },
    { name: 'Temas', kind: 'tags', options: ['pago', 'envío'] },
    { name: 'Nota', kind: 'text' },
  ] as const)
    perform(draft, (it) => saveQuestion(it, { ...asked, about: 'output' }));
  await openDraft(page, draft);
  await grid(page).getByText('sí 1').click();
  await page.keyboard.press('Space');
  await audit(page, 'questions', inspector(page).getByRole('group', { name: 'Temas' }));
  await inspector(page).focus();
  await escapeFrom(page, inspector(page));

  await button(page, 'corto variant menu').press('Enter');
  await audit(page, 'variant menu', page.getByRole('menu'));
  await choose(page, 'Copy as a new variant');
  await visit(page, 'Add a variant', button(page, 'corto variant menu'));
  await button(page, 'q column menu').press('Enter');
  await choose(page, 'Use as a rater’s answers');
  await visit(page, 'as answers', button(page, 'q column menu'));

  await review(page, 'Add a question');
  const kind = page.getByLabel('Answered with');
  for (const label of ['A scale', 'Tags', 'The better of two variants']) {
    await kind.selectOption({ label });
    await audit(page, `question: ${label}`, kind);
  }
  await escapeFrom(page, kind);
  await review(page, 'Choose between variants');
  await button(page, 'Ask a judge').press('Enter');
  await audit(page, 'pairwise judge', page.getByLabel('Rubric', { exact: true }));
});
