import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { mergeTests } from '@playwright/test';
import { acceptBaseline, expectInSync, gateStatus, test as withFolders } from './testing/folder';
import { expect, test as withModels } from './testing/models';
import { winRates } from './testing/preference';
import { outputDialog, runOutput } from './testing/prompt';
import { review } from './testing/raters';
import { cell, expectCases } from './testing/sheet';
import { button } from './testing/storage';
import {
  expectSynced,
  inviteLink,
  joinAs,
  newProfile,
  openShareDialog,
  test as withTeam,
} from './testing/team-server';
import {
  chooseBlind,
  openPair,
  renameJudge,
  tryPrompt,
  tuneJudge,
} from './testing/team-week/improving';
import {
  makeRegressionCase,
  nameFailures,
  ownProgress,
  rateWithOneSlip,
} from './testing/team-week/labelling';
import {
  linkToRepository,
  runChecks,
  setUpProject,
  suitePath,
} from './testing/team-week/repository';
import {
  betterRubric,
  chats,
  faultOf,
  models,
  promise,
  prompts,
  reassuring,
} from './testing/team-week/shop';
import { importSummary, tracesAndLogs } from './testing/traces';
import { chooseInVariantMenu, variantHeader } from './testing/variants';

const test = mergeTests(withTeam, withFolders, withModels);
test.use({ viewport: { width: 1280, height: 720 } });

test('a team’s week leads from traces to a gate that goes red, then green', async ({
  page: engineer,
  browser,
  team,
  server,
  makeFolder,
}) => {
  test.slow();
  server.onChat = models;
  const raters = [await newProfile(browser), await newProfile(browser)];
  const repository = makeFolder({});

  await test.step('import the agent’s traces', async () => {
    setUpProject(repository);
    await repository.serve();
    await engineer.goto(repository.home);
    await button(engineer, 'New dataset').click();
    await engineer.getByRole('textbox', { name: 'Name' }).fill('Support');
    await engineer.locator('input[type=file]').setInputFiles(tracesAndLogs(chats));
    await expect(importSummary(engineer)).toContainText('Left out 1 trace with no model call');
    await button(engineer, 'Use as outputs').click();
    await expectCases(engineer, 8);
  });

  await test.step('share them, and split them among three people', async () => {
    await openShareDialog(engineer);
    await engineer.getByRole('textbox', { name: 'Link' }).fill(team.ownerLink);
    await engineer.getByRole('textbox', { name: 'Your name' }).fill('Engineer');
    await button(engineer, 'Join').click();
    await expect(button(engineer, 'Create invite link')).toBeVisible();
    await button(engineer, 'Done').click();
    const link = await inviteLink(engineer, 'rater');
    for (const [at, page] of raters.entries()) await joinAs(page, link, `Rater ${at + 1}`);
    await review(engineer, 'Team progress');
    const progress = engineer.getByRole('table', { name: 'Progress by person' });
    await expect(progress.getByRole('row', { name: /^Rater/ })).toHaveCount(2);
    await button(engineer, 'Split among people').click();
    await expect(engineer.getByRole('textbox', { name: 'People' })).toHaveValue(
      'Engineer, Rater 1, Rater 2',
    );
    await button(engineer, 'Split').click();
    await expect(button(engineer, 'Team: 0 of 10')).toBeVisible();
  });

  await test.step('rate, settle a disagreement and name the failures', async () => {
    const rightRating = await rateWithOneSlip([...raters, engineer]);
    await expect(button(engineer, 'Team: 10 of 10')).toBeVisible();
    await review(engineer, 'Settle disagreements');
    await button(engineer, `Settle as ${rightRating}`).click();
    await engineer.keyboard.press('Escape');
    await nameFailures(engineer, server);
  });

  await test.step('make a regression case, and deal it out', async () => {
    await makeRegressionCase(engineer);
    await expectCases(raters[0], 9);
    await expect(cell(raters[0], 9, 'messages')).toContainText('order 100');
    await button(engineer, 'Team: 10 of 10 · 1 not dealt out').click();
    await button(engineer, 'Deal out').click();
    await button(engineer, 'Split').click();
    await expect(button(engineer, 'Team: 11 of 11')).toBeVisible();
  });

  await test.step('try two prompts, and choose between them blind', async () => {
    await tryPrompt(engineer, server, 'short');
    await tryPrompt(engineer, server, 'careful');
    await openPair(engineer);
    await button(engineer, 'Choose blind').click();
    await engineer.keyboard.press('Escape');
    await chooseBlind(engineer);
    for (const page of raters) {
      // Once the engineer's choices count here, the question and the outputs have arrived.
      await expect(ownProgress(page)).toContainText('Yours: 0 of');
      await expect(page.getByRole('button', { name: /^Team: [1-9]/ })).toBeVisible();
      await chooseBlind(page);
    }
    await expect(button(engineer, 'Team: 11 of 11')).toBeVisible();
    await openPair(engineer);
    // Five wins, of the even orders, and four ties.
    await expect(winRates(engineer)).toContainText('Win rate of careful: 78%');
    await engineer.keyboard.press('Escape');
    await chooseInVariantMenu(engineer, 'careful', 'Make it the main one');
  });

  await test.step('tune a judge against the three people’s ratings', async () => {
    await tuneJudge(engineer);
    await renameJudge(engineer, 'Helpful');
    // The recorded replies have their verdicts from the tuning.
    await button(engineer, 'Evaluate').click();
    await expect(engineer.getByRole('dialog')).toContainText('up to 18 paid calls');
    await engineer.getByRole('dialog').getByRole('button', { name: 'Evaluate' }).click();
    await expect(variantHeader(engineer, 'careful')).toContainText('9 of 9');
    await expect(engineer.getByRole('progressbar')).toHaveCount(0);
    await expectSynced(engineer);
  });

  await test.step('link the dataset to a repository, and commit a baseline', async () => {
    const paid = server.chats.length;
    await linkToRepository(engineer);
    await expect(gateStatus(engineer)).toHaveText('Gate passes');
    await acceptBaseline(engineer);
    await expectInSync(engineer);
    expect(server.chats).toHaveLength(paid);
    expect(repository.read(suitePath)).toContain(betterRubric);
    const answers = readdirSync(join(repository.path, 'evals/support/answers'))
      .map((name) => repository.read(`evals/support/answers/${name}`))
      .join('');
    for (const text of ['"Engineer"', '"Rater 1"', '"Rater 2"', 'Preferred', faultOf(promise)])
      expect(answers).toContain(text);
    repository.commit('Add the golden set');
  });

  await test.step('a change to the prompt turns the gate red', async () => {
    repository.replace(suitePath, prompts.careful, reassuring);
    const { command, vitest } = await runChecks(repository);
    for (const { status, log } of [command, vitest]) {
      expect(log).toMatch(/broken, must pass\) +When will order 100 come\?\s+FAIL Helpful/);
      expect(log).toContain('5 cases broke since the baseline');
      expect(status).toBe(1);
    }
    await button(raters[0], 'Prompt and criteria').click();
    await expect(raters[0].getByRole('dialog')).toContainText(reassuring);
    await expect(gateStatus(engineer)).toHaveText('Gate unknown');
    await button(engineer, 'Output').click();
    await expect(outputDialog(engineer)).toContainText('Choices between variants go stale');
    await button(engineer, 'Run').click();
    await expect(gateStatus(engineer)).toHaveText('Gate fails');
  });

  await test.step('mending it turns the gate green', async () => {
    repository.replace(suitePath, reassuring, `${reassuring} ${prompts.careful}`);
    const { command, vitest } = await runChecks(repository);
    expect(command).toMatchObject({ status: 0 });
    expect(vitest).toMatchObject({ status: 0, log: expect.stringMatching(/Tests.*1 passed/) });
    await expect(raters[0].getByRole('dialog')).toContainText(prompts.careful);
    await expect(gateStatus(engineer)).toHaveText('Gate unknown');
    await runOutput(engineer);
    await expect(gateStatus(engineer)).toHaveText('Gate passes');
    expect(repository.git('status', '--porcelain')).toBe(` M ${suitePath}\n`);
  });
});
