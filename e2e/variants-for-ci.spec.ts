import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { makeMain, addVariant } from '#core/commands/variants';
import { changeSetting } from '#core/commands/settings';
import { keepOutputs } from '#core/commands/testing/at-once';
import { draftOf } from '#core/coverage/testing/draft';
import { downloadRepository, openForCi, runInShell } from './testing/for-ci';
import { expect, test } from './testing/models';
import { openDraft, perform, withColumnVariants } from './testing/seed';
import { expectCases, nameNewDataset } from './testing/sheet';

test('variants go to CI with the main one as the output, and come back', async ({
  page,
  server,
}) => {
  const draft = draftOf(
    ['question', 'gold', 'small', 'large'],
    [
      { question: 'Perú', gold: 'Lima', small: 'Cusco', large: 'Lima' },
      { question: '日本', gold: '東京', small: '東京', large: '東京' },
      { question: 'Chile', gold: 'Santiago', large: 'Arica' },
    ],
    [{ name: 'Right', expected: { column: 'gold' } }],
  );
  const [small, large] = withColumnVariants(draft, ['small', 'large']);
  perform(small, (it) => keepOutputs(it, '2024'));
  perform(large, makeMain);
  const asked = draft.of(perform(draft, (it) => addVariant(it, 'asked')).variant.id);
  const model = { provider: 'openai-compatible', baseUrl: server.baseUrl, model: 'fake-chat' };
  perform(draft, (it) => changeSetting(it, 'models', { fake: model }));
  const messages = [{ role: 'user', content: '{{ question }}' }];
  perform(asked, (it) => changeSetting(it, 'prompt', { model: 'fake', messages }));
  server.onChat = () => 'Santiago';
  await openDraft(page, draft);

  async function runExport(choice?: string) {
    const dialog = await openForCi(page);
    await expect(dialog).toContainText('only the main variant, “large”');
    if (choice)
      await dialog.getByRole('combobox', { name: 'The other variants' }).selectOption(choice);
    const { root, zip } = await downloadRepository(page);
    const folder = join(root, 'evals', readdirSync(join(root, 'evals'))[0]);
    const command = 'node goldsheet.mjs eval suite.yaml --report report.json';
    await runInShell(command, folder);
    const report = JSON.parse(readFileSync(join(folder, 'report.json'), 'utf8'));
    rmSync(root, { recursive: true });
    const all = [{ ...report, name: report.outputName }, ...(report.variants ?? [])];
    return { zip, figures: all.map(({ name, criteria: [{ pass, fail }] }) => [name, pass, fail]) };
  }
  const recorded = [
    ['large', 2, 1],
    ['small', 1, 1],
    ['2024', 1, 1],
  ];
  const { zip, figures } = await runExport();
  expect(figures).toEqual([...recorded, ['asked', 1, 2]]);
  expect((await runExport('Grade their recorded outputs')).figures).toEqual([
    ...recorded,
    ['asked', 0, 0],
  ]);
  expect((await runExport('Leave them out')).figures).toEqual([[undefined, 2, 1]]);
  expect(server.chats).toHaveLength(3);

  await nameNewDataset(page, 'From CI');
  const file = { name: 'test.zip', mimeType: 'application/zip', buffer: zip };
  await page.locator('input[type=file]').setInputFiles(file);
  await expectCases(page, 3);
  expect((await runExport()).figures).toEqual(figures);
});
