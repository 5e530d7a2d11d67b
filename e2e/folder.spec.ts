import { mergeTests, type Page } from '@playwright/test';
import { audit } from './testing/audit';
import { capitals, expectInSync, folderStatus, test as withFolders } from './testing/folder';
import { connectionForm, expect, saveConnection, test as withModels } from './testing/models';
import { promptPanel } from './testing/prompt';
import { cell, chooseTool, expectCases, expectSaved, grid, notices } from './testing/sheet';

const test = mergeTests(withFolders, withModels);

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const banner = (page: Page, name: string) => page.getByRole('region', { name, exact: true });

async function type(page: Page, number: number, column: string, text: string) {
  await cell(page, number, column).click();
  await page.keyboard.insertText(text);
  await page.keyboard.press('Enter');
  await expectSaved(page);
}

test('a broken suite opens once it is mended, is listed once, and outlives its dataset', async ({
  page,
  makeFolder,
}) => {
  const folder = makeFolder({
    'évals/a #1/suite.yaml': capitals['suite.yaml'],
    'évals/a #1/cases.jsonl': `${capitals['cases.jsonl']}{"id": "fr", "quest\n`,
    'tone/suite.yaml': capitals['suite.yaml'].replace('Capitals', 'Tone'),
    'tone/cases.jsonl': capitals['cases.jsonl'],
  });
  await folder.serve();
  await page.goto(folder.address);
  const suites = page.getByRole('table', { name: 'Suites' });
  await suites.getByRole('link', { name: 'Capitals' }).click();
  await expect(page.getByRole('alert')).toContainText(/cases\.jsonl.*line 4/is);
  await audit(page, 'a suite that cannot be opened', page.getByRole('alert'));
  folder.write('évals/a #1/cases.jsonl', capitals['cases.jsonl']);
  await expectCases(page, 3);
  await expectInSync(page);

  await page.goBack();
  await expect(suites.getByRole('link')).toHaveText(['Capitals', 'Tone']);
  await expect(page.getByRole('link', { name: 'Capitals' })).toHaveCount(1);
  await audit(page, 'the served suites', suites.getByText('Linked to évals/a #1'));
  await button(page, 'Actions for Capitals').click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await expect(notices(page)).toContainText('Its files stay in the folder.');
  await suites.getByRole('link', { name: 'Capitals' }).click();
  await expectCases(page, 3);
  await expectInSync(page);
  expect(folder.read('évals/a #1/cases.jsonl')).toBe(capitals['cases.jsonl']);
});

test('offline edits are kept, and their conflicts are settled one at a time', async ({
  page,
  makeFolder,
}) => {
  const folder = makeFolder();
  folder.commit();
  await folder.open(page);
  await expectInSync(page);
  await page.getByRole('button', { name: /^Linked folder: .*, on main$/ }).click();
  await audit(page, 'the folder’s popover', page.getByText(folder.path));
  await page.keyboard.press('Escape');

  await folder.stop();
  await expect(folderStatus(page)).toHaveText('Offline');
  await audit(page, 'offline', page.getByText(`goldsheet serve ${folder.path} --port`), '.banner');
  for (const number of [1, 2, 3]) await type(page, number, 'expected', `Sheet ${number}`);
  for (const text of ['Lima', '東京', 'Canberra'])
    folder.replace('cases.jsonl', `"expected":"${text}"`, `"expected":"${text}!"`);
  await folder.serve();
  await expect(folderStatus(page)).toHaveText('3 conflicts');
  await expect(cell(page, 2, 'expected')).toHaveAccessibleDescription(/conflict/);
  await expect(cell(page, 2, 'answer')).toHaveAccessibleDescription('');

  await button(page, 'Resolve…').click();
  const items = page.getByRole('list', { name: 'Conflicts' }).getByRole('listitem');
  await expect(items.first().getByRole('group')).toHaveText(['Lima', /Sheet 1/, 'Lima!']);
  await audit(page, 'the conflicts', items.first());
  // Slowly, so that the second press lands on the next conflict's button.
  await items.first().getByRole('button', { name: 'Keep the sheet’s' }).hover();
  for (const clickCount of [1, 2]) {
    await page.mouse.down({ clickCount });
    await page.mouse.up({ clickCount });
    await expect(items).toHaveCount(2);
  }
  await items.last().getByRole('button', { name: 'Go to the case' }).click();
  await expect(cell(page, 3, 'expected').getByRole('textbox')).toBeFocused();
  await button(page, 'Resolve…').click();
  await button(page, 'Take the folder’s for all').click();
  await button(page, 'Done').click();
  await expectInSync(page);
  await expect(cell(page, 2, 'expected')).toHaveText('東京!');
  expect(folder.read('cases.jsonl').match(/(?<="expected":")[^"]*/g)).toEqual([
    'Sheet 1',
    '東京!',
    'Canberra!',
  ]);
});

test('a pause shows in review mode too, and edits set aside can be brought or discarded', async ({
  page,
  makeFolder,
}) => {
  const folder = makeFolder();
  folder.commit();
  await folder.open(page);
  await expectInSync(page);
  const leaveWithEdit = async (text: string, branch: string) => {
    folder.replace('suite.yaml', 'criteria:', 'criterias:');
    await expect(page.getByRole('alert', { name: 'Link paused' })).toContainText(/suite\.yaml.*7/);
    await type(page, 1, 'question', text);
    await folder.stop();
    folder.git('checkout', '--force', '-b', branch);
    folder.git('checkout', '--', '.');
    await folder.serve();
  };
  await leaveWithEdit('Dropped', 'one');
  await button(page, 'Discard').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Discard' }).click();
  await expect(banner(page, 'Edits set aside for main')).toBeHidden();
  await leaveWithEdit('Brought', 'two');
  await expect(banner(page, 'Edits set aside for one')).toContainText('1 edit');
  expect(folder.git('status', '--short')).toBe('');
  await button(page, 'Bring them here').click();
  await expect.poll(() => folder.read('cases.jsonl')).toContain('"question":"Brought"');

  await chooseTool(page, 'Review', 'Review mode');
  await expectInSync(page);
  folder.write('cases.jsonl', `<<<<<<< HEAD\n${capitals['cases.jsonl']}`);
  await expect(folderStatus(page)).toHaveText('Paused');
  await audit(page, 'paused', page.getByRole('alert', { name: 'Link paused' }));
});

test('a change on disk is not undone by a field or a form that was open', async ({
  page,
  makeFolder,
}) => {
  const folder = makeFolder();
  await folder.open(page);
  const editor = cell(page, 1, 'question').getByRole('textbox');
  await cell(page, 1, 'question').dblclick();
  folder.replace('cases.jsonl', 'Peru?', 'Perú?');
  await expect(editor).toHaveValue('Capital of Perú?');
  await page.keyboard.type(' Say ');
  await expect.poll(() => folder.read('cases.jsonl')).toContain('Perú? Say');
  folder.replace('cases.jsonl', 'Australia', 'Oz');
  await expect(cell(page, 3, 'question')).toHaveText('Capital of Oz?');
  await page.keyboard.type('it');
  await expect.poll(() => folder.read('cases.jsonl')).toContain('Perú? Say it');
  folder.replace('cases.jsonl', 'Capital of Perú', 'Largest city of Perú');
  const asked = page.getByRole('dialog', { name: /changed this text/ });
  await expect(asked.getByLabel('It now reads')).toHaveValue('Largest city of Perú? Say it');
  await page.keyboard.type('!');
  await audit(page, 'text changed while typing', asked);
  expect(folder.read('cases.jsonl')).toContain('Largest city');
  await button(page, 'Replace it with my text').click();
  await expect.poll(() => folder.read('cases.jsonl')).toContain('"Capital of Perú? Say it!"');

  await page.getByRole('textbox', { name: 'Dataset name' }).fill('Mine');
  await expect.poll(() => folder.read('suite.yaml')).toContain('name: Mine');
  folder.replace('suite.yaml', 'name: Mine', 'name: Theirs');
  await button(page, 'Drop my text').click();
  await expect(page.getByRole('textbox', { name: 'Dataset name' })).toHaveValue('Theirs');

  await button(page, 'Right column menu').click();
  await page.getByRole('menuitem', { name: 'Edit' }).click();
  const form = page.getByRole('dialog', { name: 'Edit criterion' });
  await form.getByLabel('Negate').check();
  folder.replace('suite.yaml', '{ column: expected }', '{ value: Lima }');
  await expect(form.getByLabel('Expected value')).toHaveValue('Lima');
  await button(page, 'Save').click();
  await expect.poll(() => folder.read('suite.yaml')).toContain('negate: true');
  expect(folder.read('suite.yaml')).toContain('{ value: Lima }');
});

test('offers come one at a time, and a model’s key changes no byte of the suite', async ({
  page,
  makeFolder,
  server,
}) => {
  server.key = 'sk-folder-0123456789';
  server.onChat = () => 'Lima';
  const suite = `version: 1
cases: cases.csv
models:
  local: { provider: openai-compatible, baseUrl: "${server.baseUrl}/", model: fake-chat }
output:
  prompt: { model: local, messages: ["{{ question }}"] }
criteria:
  - { name: Right, type: equals, expected: { value: Lima } }
`;
  const folder = makeFolder({ 'suite.yaml': suite, 'cases.csv': 'question\nCapital of Peru?\n' });
  await folder.open(page);
  await audit(page, 'a model to connect', banner(page, 'Model not connected'), '.banner');
  await expect(banner(page, 'No ids')).toBeHidden();
  await page.getByRole('button', { name: /Next notice/ }).click();
  await banner(page, 'No ids').getByRole('button', { name: 'Dismiss' }).click();

  await button(page, 'Add connection…').click();
  await connectionForm(page).getByLabel('API key').fill(server.key);
  await saveConnection(page);
  await expectSaved(page);
  await page.reload();
  await button(page, 'Output').click();
  await button(page, 'Run').click();
  await expect(cell(page, 1, 'output')).toHaveText('Lima');
  await expectInSync(page);
  await expect(page.locator('.banner')).toHaveCount(0);
  expect(folder.read('suite.yaml')).toBe(suite);

  // A colleague's new address must neither get the key nor be put back.
  const moved = suite.replace(server.baseUrl, `${server.baseUrl}/other`);
  folder.write('suite.yaml', moved);
  await expect(banner(page, 'Model not connected')).toContainText('/other');
  await expectInSync(page);
  expect(folder.read('suite.yaml')).toBe(moved);
});

test('a dataset is saved into an empty folder, replaces no suite, and can be unlinked', async ({
  page,
  makeFolder,
}) => {
  const folder = makeFolder({});
  await folder.serve();
  await page.goto(folder.address);
  await audit(page, 'an empty folder', page.getByText('This folder has no suite yet'));
  await page.getByRole('button', { name: /Support triage/ }).click();
  await expect(grid(page)).toBeVisible();
  await expect(folderStatus(page)).toHaveCount(0);
  folder.write('support-triage/suite.yaml', capitals['suite.yaml']);

  await button(page, 'Export').click();
  await page.getByRole('menuitem', { name: 'Save to folder…' }).click();
  const dialog = page.getByRole('dialog', { name: 'Save to folder' });
  await expect(dialog.getByLabel('Folder')).toHaveValue('support-triage');
  await button(page, 'Save and link').click();
  await audit(page, 'saving to a folder', dialog.getByRole('alert'));
  expect(folder.read('support-triage/suite.yaml')).toBe(capitals['suite.yaml']);
  await dialog.getByLabel('Folder').fill('evals/triage');
  await button(page, 'Save and link').click();
  await expectInSync(page);
  await type(page, 1, 'ticket', 'Linked');
  await expectInSync(page);
  const written = folder.read('evals/triage/cases.jsonl');
  expect(written).toContain('"Linked"');

  await button(page, 'Linked folder: evals/triage').click();
  await button(page, 'Unlink').click();
  await page
    .getByRole('dialog', { name: /^Unlink/ })
    .getByRole('button', { name: 'Unlink' })
    .click();
  await expect(folderStatus(page)).toHaveCount(0);
  await type(page, 1, 'ticket', 'Unlinked');
  expect(folder.read('evals/triage/cases.jsonl')).toBe(written);
});

test('a prompt that is not the source is said to stay in the browser', async ({
  page,
  makeFolder,
}) => {
  const folder = makeFolder({});
  await folder.serve();
  await page.goto(folder.address);
  await page.getByRole('button', { name: /Support triage/ }).click();
  await button(page, 'Prompt').click();
  await promptPanel(page).getByRole('textbox', { name: 'System prompt' }).fill('Be brief.');
  const note = promptPanel(page).getByRole('note').filter({ hasText: 'only in this browser' });
  await expect(note).toHaveCount(0);
  await button(page, 'Export').click();
  await page.getByRole('menuitem', { name: 'Save to folder…' }).click();
  await expect(page.getByRole('list', { name: 'Also left out' })).toContainText('The prompt');
  await button(page, 'Save and link').click();
  await expect(note).toBeVisible();
});

test('ids are added to a file that has none', async ({ page, makeFolder }) => {
  const folder = makeFolder({
    'suite.yaml': capitals['suite.yaml'].replace('cases.jsonl', 'cases.csv'),
    'cases.csv': 'question,expected,answer\nCapital of Peru?,Lima,Lima\n',
  });
  await folder.open(page);
  await button(page, 'Add ids').click();
  await expect(banner(page, 'No ids')).toBeHidden();
  expect(folder.read('cases.csv')).toContain('case_id');

  // The file gives this text back trimmed, which is nobody's change.
  await cell(page, 1, 'question').click();
  await page.keyboard.type('Capital ');
  await expect.poll(() => folder.read('cases.csv')).not.toContain('Peru');
  await expectInSync(page);
  await page.keyboard.type('of Chile?');
  await expect.poll(() => folder.read('cases.csv')).toContain('Capital of Chile?');
  await page.keyboard.press('Escape');
  await expect.poll(() => folder.read('cases.csv')).toContain('Capital of Peru?');
});

test('cases in another format can be edited once they are converted', async ({
  page,
  makeFolder,
}) => {
  const folder = makeFolder({
    'suite.yaml': capitals['suite.yaml'].replace('cases.jsonl', 'cases.yaml'),
    'cases.yaml': '- { question: Capital of Peru?, expected: Lima, answer: Lima }\n',
  });
  await folder.open(page);
  await banner(page, 'Read-only cases').getByRole('button', { name: 'Convert to JSONL' }).click();
  await expect(banner(page, 'Read-only cases')).toBeHidden();
  await type(page, 1, 'expected', 'Cusco');
  await expectInSync(page);
  expect(folder.read('cases.jsonl')).toContain('Cusco');
});
