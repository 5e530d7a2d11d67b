import Papa from 'papaparse';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { review } from '../../testing/raters';
import { chooseTool, openColumnMenu } from '../../testing/sheet';
import { openTab } from '../../testing/storage';
import { writeDataset } from '../harness/dataset';
import { caseCount, expect, expectShown, type Cases, type Scene } from './scene';

const pastedCount = caseCount / 5;
const count = (number: number) => number.toLocaleString('en');
const notice = ({ page }: Scene) => page.locator('[aria-label="Notices"]');
const button = ({ page }: Scene, name: string) => page.locator(`button:text-is("${name}")`);

function fileOf({ folder }: Scene, name: string, cases: Cases): string {
  mkdirSync(join(folder, name));
  return writeDataset(join(folder, name), [...cases]).path;
}

async function expectNoVerdicts(scene: Scene, page = scene.page): Promise<void> {
  await expect(scene.cell(1, 'ticket', page)).toHaveText('');
  const header = page.locator('[role=columnheader]', { hasText: 'Same' });
  await expect(header).not.toContainText(/\d of \d/);
}

async function measureUndo(scene: Scene, work: string): Promise<void> {
  await scene.measure(work, () => scene.undo());
  await scene.expectVerdicts();
}

/** For an action on all that ends in one undo step. */
async function onAll(scene: Scene, work: string, label: string, act: () => Promise<unknown>) {
  await scene.measure(work, async () => {
    await act();
    await expectShown(scene.page.locator(`button[aria-label^="Undo: ${label}"]:enabled`));
  });
}

const choose = (scene: Scene, item: string) => () =>
  scene.page.locator('[role=menuitem]', { hasText: item }).click();

async function putBack(scene: Scene): Promise<void> {
  await scene.selectAll();
  await scene.undo();
}

/** Each leaves the sheet as it found it. */
export const edits: Record<string, (scene: Scene) => Promise<void>> = {
  async clear(scene) {
    const pressing = (key: string) => async () => {
      await scene.page.keyboard.press(key);
      await expectNoVerdicts(scene);
    };
    await scene.selectAll();
    await scene.measure('Select all and Delete', pressing('Delete'));
    await measureUndo(scene, 'Undo of that');
    await scene.measure('Redo of that', pressing('ControlOrMeta+y'));
    await scene.page
      .locator(scene.sheet.scroller)
      .evaluate((it) => it.scrollTo(0, it.scrollHeight));
    await expect(scene.cell(caseCount, 'ticket')).toHaveText('');
    await scene.selectAll();
    await scene.undo();
  },

  async delete(scene) {
    await scene.selectAll();
    await scene.measure('Delete all cases', async () => {
      await scene.page.keyboard.press('ControlOrMeta+Delete');
      await scene.expectCount(0);
    });
    await measureUndo(scene, 'Undo of deleting all cases');
  },

  async replace(scene) {
    const { page, cases } = scene;
    const holders = (text: string) =>
      cases.flatMap(Object.values).filter((cell) => cell.toLowerCase().includes(text)).length;
    const found = page.locator('.replace-bar [role=status]');
    const [withE, withEr] = [holders('e'), holders('er')];
    await scene.selectAll();
    await page.keyboard.press('ControlOrMeta+h');
    await page.getByRole('textbox', { name: 'Replace with' }).fill('ø');
    await page.getByRole('textbox', { name: 'Find', exact: true }).focus();
    await scene.measure('Two keys in Find and replace', async () => {
      await page.keyboard.press('e');
      await expect(found).toContainText(`${count(withE)} cells`);
      await page.keyboard.press('r');
      await expect(found).toContainText(`${count(withEr)} cells`);
    });
    await page.keyboard.press('Backspace');
    await scene.measure(`Replace all, in ${count(withE)} cells`, async () => {
      await button(scene, 'Replace all').click();
      await expectShown(notice(scene), `in ${count(withE)} cells`);
    });
    await page.getByRole('button', { name: 'Close find and replace' }).click();
    const replaced = (each: Cases[number]) =>
      Object.entries(each).map(([name, text]) => [name, text.replace(/e/gi, 'ø')]);
    await scene.expectCells(cases.map((each) => Object.fromEntries(replaced(each))));
    await scene.selectAll();
    await measureUndo(scene, 'Undo of Replace all');
  },

  async copy(scene) {
    const { page, cases } = scene;
    await page.evaluate(() => navigator.clipboard.writeText('not yet'));
    await scene.selectAll();
    await scene.measure('Copy all', async () => {
      await page.keyboard.press('ControlOrMeta+c');
      await expectShown(notice(scene), `Copied ${count(caseCount)} rows`);
    });
    // Only the tickets come back: the driver's connection is slow to carry the rest.
    const tickets = () =>
      page.evaluate(async () =>
        (await navigator.clipboard.readText()).match(/^T-\d+\t/gm)?.join(''),
      );
    const wanted = cases.map(({ ticket }) => `${ticket}\t`).join('');
    await expect.poll(async () => (await tickets()) === wanted).toBe(true);
  },

  async paste(scene) {
    const { page, cases } = scene;
    const pasted = cases.slice(-pastedCount);
    const text = Papa.unparse(pasted.map(Object.values), { delimiter: '\t', newline: '\n' });
    await page.evaluate((given) => navigator.clipboard.writeText(given), text);
    await scene.selectAll();
    await page.keyboard.press('ControlOrMeta+Home');
    await scene.measure(`Paste ${count(pastedCount)} rows`, async () => {
      await page.keyboard.press('ControlOrMeta+v');
      await expect(scene.cell(1, 'ticket')).toHaveText(pasted[0].ticket);
    });
    await scene.expectCells(pasted.concat(cases.slice(pastedCount)));
    await scene.selectAll();
    await scene.undo();
  },

  async cut(scene) {
    await scene.selectAll();
    await onAll(scene, 'Cut all', 'cut', () => scene.page.keyboard.press('ControlOrMeta+x'));
    await expectNoVerdicts(scene);
    await scene.undo();
  },

  async duplicate(scene) {
    await scene.selectAll();
    await onAll(scene, 'Duplicate all cases', 'duplicate', () =>
      scene.page.keyboard.press('ControlOrMeta+Shift+d'),
    );
    await scene.expectCount(2 * caseCount);
    await putBack(scene);
  },

  async rate(scene) {
    await scene.selectAll();
    await scene.page.keyboard.press('Shift+F10');
    await onAll(scene, 'Rate all', `rate ${count(caseCount)} cases`, choose(scene, 'Rate good'));
    await putBack(scene);
  },

  async column(scene) {
    await scene.selectAll();
    await openColumnMenu(scene.page, 'ticket');
    await onAll(scene, 'Delete a column', 'delete a column', choose(scene, 'Delete'));
    await expect(scene.cell(1, 'ticket')).toHaveCount(0);
    await scene.cell(1, 'question').click();
    await scene.undo();
  },

  async keep(scene) {
    await scene.page.locator(scene.sheet.scroller).evaluate((it) => it.scrollTo(1500, 0));
    await openColumnMenu(scene.page, 'output');
    await onAll(scene, 'Keep these outputs', 'keep', choose(scene, 'Keep these outputs'));
    await expectShown(notice(scene), `Kept ${count(caseCount)} outputs`);
    await notice(scene).getByRole('button', { name: 'Undo' }).click();
    await scene.atRest();
    await scene.selectAll();
  },

  async merge(scene) {
    const { page, cases } = scene;
    const theirs = cases.map((each) => ({ ...each, note: each.keyword }));
    const path = fileOf(scene, 'merge', theirs);
    await review(page, 'Merge a file');
    await scene.measure('Preview a merge that changes every case', async () => {
      await page.locator('[role=dialog] [type=file]').setInputFiles(path);
      await expectShown(
        page.locator('[aria-label="Merge summary"]'),
        `${count(caseCount)} changed`,
      );
    });
    await scene.measure('Merge', async () => {
      await button(scene, 'Merge').click();
      await expectShown(notice(scene), 'Merged');
    });
    await scene.expectCells(theirs);
    await scene.selectAll();
    await scene.undo();
  },

  async append(scene) {
    const { page, cases } = scene;
    const more = cases.slice(0, pastedCount).map((each, at) => ({
      ...each,
      ticket: `N-${at + 1}`,
      question: `${each.question} ${at}`,
    }));
    const path = fileOf(scene, 'append', more);
    await chooseTool(page, 'Cases', 'Append a file');
    await scene.measure(`Append ${count(more.length)} cases, with the preview`, async () => {
      await page.locator('[role=dialog] [type=file]').setInputFiles(path);
      await button(scene, 'Append').click();
      await scene.expectCount(caseCount + more.length);
    });
    await scene.expectCells(cases.concat(more));
    await scene.selectAll();
    await scene.undo();
  },

  async spread(scene) {
    const { page, cases } = scene;
    await scene.selectAll();
    await scene.cell(1, 'question').click();
    for (let column = 2; column < Object.keys(cases[0]).length; column++)
      await page.keyboard.press('ArrowRight');
    await openColumnMenu(page, 'meta');
    await scene.measure('Spread into columns', async () => {
      await page.locator('[role=menuitem]', { hasText: 'Spread into columns' }).click();
      await expectShown(notice(scene), 'Spread into 2 columns');
    });
    const spread = cases.map(({ meta }) => JSON.parse(meta));
    await scene.expectCells(spread.map((each) => ({ ...each, priority: String(each.priority) })));
    await scene.selectAll();
    await scene.undo();
  },

  async tab(scene) {
    const other = await openTab(scene.page);
    const graded = other.locator('[role=columnheader]', { hasText: 'Same' });
    await expect(graded).toContainText(`of ${count(caseCount)}`);
    await scene.selectAll();
    const clear = async () => {
      await scene.page.keyboard.press('Delete');
      await expectNoVerdicts(scene, other);
    };
    await scene.measure('A second tab takes in select all and Delete', clear, other);
    const undo = async () => {
      await scene.undo();
      await expect(scene.cell(1, 'ticket', other)).toHaveText('T-1');
      await expect(graded).toContainText(`of ${count(caseCount)}`);
    };
    await scene.measure('A second tab takes in its undo', undo, other);
    await scene.expectCells(scene.cases, other);
    await other.close();
  },
};
