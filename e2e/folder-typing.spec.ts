import { expect, type Page } from '@playwright/test';
import { parse, stringify } from 'yaml';
import { capitals, expectInSync, test } from './testing/folder';
import { grid } from './testing/sheet';

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

test('a column that is renamed on both sides asks which name to keep', async ({
  page,
  makeFolder,
}) => {
  const folder = makeFolder();
  await folder.open(page);
  await grid(page).getByText('question', { exact: true }).dblclick();
  await page.keyboard.type('My Query');
  await expect.poll(() => folder.read('cases.jsonl')).toMatch(/my.query/i);
  await expectInSync(page);
  await expect(page.getByRole('textbox', { name: 'Column name' })).toBeFocused();
  folder.write('cases.jsonl', folder.read('cases.jsonl').replace(/my.query/gi, 'ask'));
  await expect(page.getByRole('dialog').getByLabel('It now reads')).toHaveValue('ask');
  await button(page, 'Replace it with my text').click();
  await expect.poll(() => folder.read('cases.jsonl')).toMatch(/my.query/i);
});

test('typing stays in its message as others come and go, and outlives its deletion', async ({
  page,
  makeFolder,
}) => {
  const suiteWith = (...messages: string[]) =>
    stringify({
      ...parse(capitals['suite.yaml']),
      models: {
        local: { provider: 'openai-compatible', baseUrl: 'http://127.0.0.1:9', model: 'm' },
      },
      output: { prompt: { model: 'local', messages } },
    });
  const folder = makeFolder({ ...capitals, 'suite.yaml': suiteWith('One', 'Two', 'Three') });
  const written = () => parse(folder.read('suite.yaml')).output.prompt.messages;
  const message = (number: number) => page.getByRole('textbox', { name: `User message ${number}` });
  await folder.open(page);
  await button(page, 'Prompt').click();
  await message(2).fill('Mine');
  await expect.poll(written).toEqual(['One', 'Mine', 'Three']);
  folder.write('suite.yaml', suiteWith('Mine', 'Three'));
  await expect(message(1)).toBeFocused();
  await page.keyboard.type('!');
  await expect.poll(written).toEqual(['Mine!', 'Three']);

  folder.write('suite.yaml', suiteWith('Three'));
  await expect(page.getByRole('dialog', { name: /deleted this message/ })).toBeVisible();
  await page.keyboard.type('?');
  await button(page, 'Bring it back with this text').click();
  await expect.poll(written).toEqual(['Mine!?', 'Three']);
});
