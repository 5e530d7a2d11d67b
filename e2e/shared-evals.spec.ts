import { cpSync, renameSync, rmSync } from 'node:fs';
import { expect, mergeTests, type Page } from '@playwright/test';
import { follow, promote, runEval, runStatus, startRun } from './testing/evals';
import { chooseFakeModel, test as withModels } from './testing/models';
import { promptPanel, writePrompt } from './testing/prompt';
import { cell, expectColumn, fillOutputs, importText } from './testing/sheet';
import {
  expectSynced,
  inviteLink,
  joinAs,
  newProfile,
  share,
  test as withTeam,
} from './testing/team-server';

const test = mergeTests(withTeam, withModels);
const button = (page: Page, name: string | RegExp) =>
  page.getByRole('button', { name, exact: true });
const runRows = (page: Page) => page.getByRole('table', { name: 'Runs' }).locator('tbody tr');
const result = (page: Page) => page.getByRole('textbox', { name: 'Result of version 1' });

async function addEquals(page: Page) {
  await button(page, 'Add criterion').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
}

test('evals and runs from before sharing reach a viewer, who can compare them and change nothing', async ({
  page,
  browser,
  team,
}) => {
  await joinAs(page, team.ownerLink, 'Engineer');
  await importText(page, 'q,answer,gold\nsol,luz,luz\nmar,sal,ola\n');
  await fillOutputs(page, 'answer');
  await addEquals(page);
  await promote(page, 'Pares');
  await runEval(page);
  await follow(page, 'Cases');
  const link = await inviteLink(page, 'viewer');
  await cell(page, 2, 'answer').click();
  await page.keyboard.type('ola\n');
  await follow(page, 'Evals');
  await runEval(page);
  await follow(page, 'Pares');
  await result(page).fill('Mejoró');

  const viewer = await newProfile(browser);
  await joinAs(viewer, link, 'Viewer');
  await follow(viewer, 'Evals');
  await expect(runRows(viewer)).toHaveText([/Run 2.*by Engineer.*100%/, /Run 1.*by Engineer.*50%/]);
  await expect(result(viewer)).toHaveValue('Mejoró');
  await expect(result(viewer)).not.toBeEditable();
  await expect(
    button(viewer, /^(Run|Edit|Import a report|Delete run \d|Actions for .*)$/),
  ).toHaveCount(0);
  await follow(viewer, 'Run 1');
  await expectColumn(viewer, 'output', ['luz', 'sal']);
  await expectColumn(viewer, 'Equals', ['PASS', 'FAIL']);
  await follow(viewer, 'Pares');
  await button(viewer, 'Compare runs 1 and 2').click();
  await expect(viewer.getByRole('main')).toContainText('1 fixed');
  await expectSynced(viewer);

  await viewer.goBack();
  await button(page, 'Delete run 1').click();
  // A notice under the pointer stays, however long the viewer takes.
  await button(page, 'Undo').hover();
  await expect(runRows(viewer)).toHaveCount(1);
  await viewer.reload();
  await button(page, 'Undo').click();
  await expect(runRows(viewer)).toHaveCount(2);
});

test('a teammate watches a run fill, and goes on with it once its maker has gone', async ({
  page,
  browser,
  team,
  server,
}) => {
  await joinAs(page, team.ownerLink, 'Engineer');
  await importText(page, 'q,gold\nsol,SOL\nmar,MAR\n');
  await addEquals(page);
  await writePrompt(page, server, { system: 'Repite' });
  const editor = await newProfile(browser);
  await joinAs(editor, await share(page), 'Editor');
  await button(editor, 'Prompt').click();
  await chooseFakeModel(editor, promptPanel(editor), server);
  await follow(editor, 'Evals');

  const asked: string[] = [];
  server.onChat = ({ prompt }) => ({ text: prompt.toUpperCase(), hold: prompt === 'mar' });
  await promote(page, 'Eco');
  await startRun(page);
  await expect(runRows(editor)).toHaveText([/Run 1.*by Engineer.*Running…/]);
  await follow(editor, 'Run 1');
  await expect(cell(editor, 1, 'output')).toHaveText('SOL');
  await expect(runStatus(editor)).toHaveText(/by Engineer.*Running/);
  await expect(button(editor, /^Resume/)).toHaveCount(0);

  await page.close();
  server.onChat = ({ prompt }) => {
    asked.push(prompt);
    return prompt.toUpperCase();
  };
  await button(editor, 'Resume as a new run').click();
  await expect(runStatus(editor)).toContainText('100% 2 of 2');
  await expect(editor.getByRole('heading', { name: 'Run 2' })).toBeVisible();
  expect(asked).toEqual(['mar']);
});

test('a server that was restored from a backup gets the later verdicts and runs again', async ({
  page,
  browser,
  team,
}) => {
  await joinAs(page, team.ownerLink, 'Engineer');
  await importText(page, 'q,answer,gold\nsol,luz,luz\nmar,sal,ola\n');
  await fillOutputs(page, 'answer');
  await addEquals(page);
  const link = await inviteLink(page, 'viewer');
  await team.kill();
  cpSync(team.folder, `${team.folder}-backup`, { recursive: true });
  await team.start();

  await button(page, 'Evaluate').click();
  await expectColumn(page, 'Equals', ['PASS', 'FAIL']);
  await promote(page, 'Pares');
  await runEval(page);
  await expectSynced(page);
  await team.kill();
  rmSync(team.folder, { recursive: true });
  renameSync(`${team.folder}-backup`, team.folder);
  await team.start();

  const viewer = await newProfile(browser);
  await joinAs(viewer, link, 'Viewer');
  await expectColumn(viewer, 'Equals', ['PASS', 'FAIL']);
  await follow(viewer, 'Evals');
  await expect(runRows(viewer)).toHaveText([/Run 1.*by Engineer.*50%/]);
});
