import { expect, test, type Page } from '@playwright/test';
import { audit, scrollingSideways } from './testing/audit';
import { promote, runEval } from './testing/evals';
import { holdKeyTime, pause } from './testing/keys';
import { expectPlace, expectRating, pane, reviewMode } from './testing/review';
import { holdScripts } from './testing/scripts';
import {
  cell,
  chooseTool,
  expectColumn,
  expectSaved,
  fillOutputs,
  grid,
  importText,
  notices,
  openColumnMenu,
  pressAll,
} from './testing/sheet';
import { button, importCapitals, listed, notSaved, openTab, siteStorage } from './testing/storage';

const inspector = (page: Page) => page.getByRole('complementary', { name: 'Case' });
const feedback = (page: Page) => page.getByRole('textbox', { name: 'Feedback' });

async function importChats(page: Page) {
  const chat = (topic: string) => [
    ...Array.from({ length: 15 }, (_, turn) => [
      { role: 'user', content: `Pregunta ${turn + 1} sobre ${topic}` },
      { role: 'assistant', content: `Respuesta ${turn + 1}` },
    ]).flat(),
    { role: 'user', content: `¿Y mi ${topic}?` },
    { role: 'assistant', content: `Llega el viernes.\n\n${'Paso.\n\n'.repeat(40)}Un saludo.` },
    { role: 'user', content: 'Gracias, adiós' },
  ];
  const lines = ['casco', 'guante'].map((topic) =>
    JSON.stringify({ messages: chat(topic), info: { plan: 'oro' }, expected: '', canal: 'web' }),
  );
  await importText(page, lines.join('\n'), 'chats.jsonl');
  await button(page, 'Use as outputs').click();
  await expect(notices(page)).toContainText('Copied');
}

test('a filtered view is rated by keyboard, from before its code arrives to the end', async ({
  page,
}) => {
  await importCapitals(page);
  await button(page, 'Evaluate').click();
  await expect(cell(page, 2, 'Right')).toContainText('FAIL');
  await openColumnMenu(page, 'country');
  await page.getByRole('menuitem', { name: 'Sort ascending' }).click();
  await cell(page, 1, 'output_rating').click();
  await button(page, 'Filter').click();
  await page.getByRole('checkbox', { name: /^Not rated/ }).check();
  await page.keyboard.press('Escape');

  const letCodeArrive = await holdScripts(page);
  await cell(page, 1, 'country').click();
  await holdKeyTime(page);
  await pressAll(page, 'Space', 'Enter', 'b', 'f');
  await page.keyboard.type('Muy corta');
  await expect(reviewMode(page)).toContainText('Opening the case');
  letCodeArrive();
  await expect(pane(page, 'Inputs')).toContainText('Norge');
  await page.keyboard.type('.');
  await expect(feedback(page)).toHaveValue('Muy corta.');
  await expectRating(page, 'Bad');
  await expect(page.getByRole('progressbar', { name: 'Rated' })).toHaveAttribute('value', '1');
  await expect(reviewMode(page)).not.toContainText('PASS');
  await button(page, 'Verdicts and other ratings').click();
  await expect(pane(page, 'Rating')).toContainText('PASS');

  await page.keyboard.press('ControlOrMeta+k');
  await expect(page.getByRole('option', { name: 'Skip' })).toBeVisible();
  await expect(page.getByRole('option', { name: /Evaluate|Output|Generate|Analyze/ })).toHaveCount(
    0,
  );
  await pressAll(page, 'Escape');
  await expect(reviewMode(page)).toBeFocused();
  await page.keyboard.press('Enter');
  await expectPlace(page, 'Case 2 of 3');
  await pause(page);
  await page.keyboard.type('bad tone');
  await expect(feedback(page)).toHaveValue('bad tone');
  await expectRating(page, 'Bad', false);
  await page.keyboard.press('Escape');
  await button(page, 'Good').click();
  await pressAll(page, 'Enter', 'ControlOrMeta+z');
  await expectPlace(page, 'Case 2 of 3');
  await expectRating(page, 'Good', false);
  await page.keyboard.press('g');
  await expectSaved(page);

  // The first case has left the filter. The second has too, but it is the one on show.
  await page.reload();
  await expectPlace(page, 'Case 1 of 2 in view');
  await expect(pane(page, 'Inputs')).toContainText('Perú');
  await pressAll(page, 'Enter', 'Enter');
  await expect(reviewMode(page)).toContainText('That was the last case.You have rated 1 of 2');
  await page.keyboard.press('Shift+Enter');
  await expect(pane(page, 'Inputs')).toContainText('日本');
  await page.keyboard.press('Escape');
  await expect(cell(page, 2, 'country').locator('[data-sheet-focus]')).toBeFocused();
});

test('a chat opens at its end, is paged through, and gives a turn to a dialog', async ({
  page,
}) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await importChats(page);
  await chooseTool(page, 'Review', 'Review mode');
  const said = (text: string) => reviewMode(page).getByText(text, { exact: true });
  await expect(said('Pregunta 1 sobre casco')).toBeAttached();
  await expect(said('¿Y mi casco?')).toBeInViewport();
  await expect(pane(page, 'Inputs')).not.toContainText('viernes');
  await expect(page.getByRole('group', { name: 'What came after' })).toContainText('Gracias');
  await expect(page.getByRole('group', { name: 'Other columns' })).toContainText('canal web');
  await expect(said('Gracias, adiós')).not.toBeInViewport();
  await pressAll(page, 'PageDown', 'Space', 'PageDown', 'PageDown');
  await expect(said('Gracias, adiós')).toBeInViewport();
  await page.keyboard.press('Home');
  await expect(said('Pregunta 1 sobre casco')).toBeInViewport();
  await audit(page, 'review mode', pane(page, 'Answer'));
  await page.setViewportSize({ width: 844, height: 390 });
  expect((await pane(page, 'Inputs').boundingBox())!.height).toBeGreaterThan(280);
  await page.setViewportSize({ width: 1280, height: 720 });

  await pressAll(page, 'ArrowLeft', 'ArrowUp');
  await button(page, 'Make a case from this turn').press('Enter');
  await page.getByRole('dialog').getByRole('radio', { name: 'Good' }).press('g');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(reviewMode(page).locator(':scope:focus-within')).toBeVisible();
  await expectRating(page, 'Good', false);

  await button(page, 'Back to Cases').click();
  await chooseTool(page, 'Review', 'Label first: expected values');
  await cell(page, 1, 'output').click();
  await page.keyboard.press('Space');
  await expect(inspector(page)).toContainText('¿Y mi casco?');
  await expect(inspector(page)).not.toContainText('viernes');
  await page.keyboard.press('Enter');
  await expect(said('¿Y mi casco?')).toBeVisible();
  await expect(reviewMode(page)).not.toContainText(/viernes|Gracias|Your rating/);
  await page.keyboard.press('ArrowRight');
  await page.keyboard.type('El lunes');
  await pressAll(page, 'Escape', 'Escape');
  await expect(cell(page, 1, 'expected')).toHaveText('El lunes');
});

test('typing right after an advance is about the case just rated', async ({ page }) => {
  await importCapitals(page);
  await chooseTool(page, 'Review', 'Review mode');
  await page.getByRole('checkbox', { name: 'Auto-advance' }).check();
  await holdKeyTime(page);
  // The second begins with a key that rates, and is taken back.
  for (const [index, text] of ['wrong refund', 'bad tone'].entries()) {
    await page.keyboard.press('b');
    await pause(page);
    await page.keyboard.type(text);
    await expect(feedback(page)).toHaveValue(text);
    await expectPlace(page, `Case ${index + 1} of 3`);
    await page.keyboard.press('Escape');
    await expectPlace(page, `Case ${index + 2} of 3`);
    await expectRating(page, 'Bad', false);
    await pause(page, 3000);
  }
  await page.keyboard.press('ArrowUp');
  await button(page, 'Accept output as expected').click();
  await expect(page.getByRole('group', { name: 'Expected: capital' })).toContainText('京都');
});

test('Back returns to the sheet, and leaving by Esc adds no step to the way back', async ({
  page,
}) => {
  await importCapitals(page);
  await chooseTool(page, 'Review', 'Review mode');
  await expectSaved(page);
  await page.reload();
  await expect(reviewMode(page)).toBeFocused();
  await page.goBack();
  await expect(grid(page).locator(':focus')).toHaveCount(1);
  await page.goForward();
  await expect(reviewMode(page)).toBeFocused();
  await pressAll(page, 'Escape', 'Space', 'Enter');
  await expect(reviewMode(page)).toBeFocused();
  await page.keyboard.press('Escape');
  await page.waitForFunction(() => history.state === null);
  await page.goBack();
  await expect(listed(page)).toHaveText(['Capitals']);
});

test('Home reaches the start of a chat that is still being drawn', async ({ page }) => {
  await importChats(page);
  await chooseTool(page, 'Review', 'Review mode');
  await expectPlace(page, 'Case 1 of 2');
  // The rest of a chat is drawn after a frame, which now never comes.
  await page.evaluate(() => void (window.requestAnimationFrame = () => 0));
  await pressAll(page, 'Enter', 'Home');
  await expect(page.getByText('Pregunta 1 sobre guante')).toBeInViewport();
});

test('a chat that ends with thanks is sent as far as its rated reply', async ({ page }) => {
  await importChats(page);
  await cell(page, 1, 'output').click();
  await chooseTool(page, 'Cases', 'Send to a dataset');
  const cut = page.getByRole('checkbox', { name: 'End each chat at its output' });
  await expect(cut).toBeChecked();
  await button(page, 'Send').click();
  await expect(notices(page)).toContainText('Added 1 case');
  await cell(page, 2, 'output').click();
  await chooseTool(page, 'Cases', 'Send to a dataset');
  await cut.uncheck();
  await button(page, 'Send').click();
  await expect(cut).toBeHidden();
  await notices(page).getByRole('button', { name: 'Open' }).click();
  await expectColumn(page, 'messages', [/¿Y mi casco\?/, /Gracias, adiós/]);
  await expectColumn(page, 'output', [/^Llega/, /^Llega/]);
});

test('a deleted case, a failed save, an empty view and a frozen run', async ({ page }) => {
  await importCapitals(page);
  await promote(page, 'First');
  await runEval(page);
  await chooseTool(page, 'Review', 'Review mode');
  await expect(pane(page, 'Rating')).toContainText('PASS');
  await expect(button(page, 'Good')).toBeHidden();
  await pressAll(page, 'Enter');
  await expect(pane(page, 'Answer')).toContainText('京都');
  await pressAll(page, 'Escape');
  await page.getByRole('link', { name: 'Capitals' }).click();

  await page.getByRole('searchbox').fill('zzz');
  await chooseTool(page, 'Review', 'Review mode');
  await expect(reviewMode(page)).toContainText('No case matches');
  await button(page, 'Clear filters').click();
  await expectPlace(page, 'Case 1 of 3');

  const tab = await openTab(page);
  await cell(tab, 1, 'country').click();
  await tab.keyboard.press('ControlOrMeta+Delete');
  await expect(notices(page)).toContainText('you were reading has been deleted');
  await expect(pane(page, 'Inputs')).toContainText('日本');
  await feedback(page).fill('A medias');
  await tab.keyboard.press('ControlOrMeta+Delete');
  await button(page, 'Bring it back with this text').click();
  await expect(feedback(page)).toHaveValue('A medias');
  await tab.close();

  await (await siteStorage(page)).clear();
  await page.keyboard.press('g');
  await expect(notSaved(page)).toBeVisible();
  await expectRating(page, 'Good');
});

test('the inspector is resized by mouse and by key, and leaves the grid room', async ({ page }) => {
  await importText(page, 'q,answer\nuno,1\n');
  await cell(page, 1, 'q').click();
  await page.keyboard.press('Space');
  const edge = page.getByRole('separator', { name: 'Width of the inspector' });
  const widthOf = async (box = inspector(page)) => (await box.boundingBox())!.width;
  await edge.hover();
  await page.mouse.down();
  await page.mouse.move(10, 400);
  await page.mouse.up();
  await expect.poll(() => widthOf(grid(page))).toBe(400);
  await expect(inspector(page)).toBeFocused();
  await pressAll(page, 'Shift+Tab', 'ArrowRight');
  await expect(edge).toHaveAttribute('aria-valuenow', '1000');
  await button(page, 'Prompt').click();
  await expect.poll(widthOf).toBeLessThan(700);
  expect(await widthOf(grid(page))).toBe(400);

  await page.reload();
  await cell(page, 1, 'q').click();
  await page.keyboard.press('Space');
  await expect.poll(widthOf).toBe(1000);
  await page.setViewportSize({ width: 800, height: 600 });
  await expect.poll(() => widthOf(grid(page))).toBe(400);
});

test.describe('by touch', () => {
  test.use({ hasTouch: true, viewport: { width: 820, height: 1100 } });

  test('a tap opens a case, a second edits, and a swipe only scrolls', async ({ page }) => {
    const rows = Array.from({ length: 200 }, (_, index) => `pregunta ${index + 1},sí`);
    await importText(page, ['q,answer', ...rows].join('\n'));
    await fillOutputs(page, 'answer');
    await cell(page, 2, 'q').tap();
    await expect(inspector(page)).toBeFocused();
    await expect(inspector(page)).toContainText('Case 2 of 200');
    await cell(page, 2, 'q').tap();
    await page.keyboard.type('b\n');
    await expect(cell(page, 2, 'q')).toHaveText('pregunta 2b');
    await button(page, 'Close (Esc)').tap();

    const session = await page.context().newCDPSession(page);
    const touch = (type, ...touchPoints) =>
      session.send('Input.dispatchTouchEvent', { type, touchPoints });
    await touch('touchStart', { x: 150, y: 800 });
    for (const y of [760, 600, 400]) await touch('touchMove', { x: 150, y });
    await touch('touchEnd');
    await expect(cell(page, 1, 'q')).not.toBeInViewport();
    await expect(inspector(page)).toBeHidden();

    await page.reload();
    await page.setViewportSize({ width: 390, height: 780 });
    await cell(page, 3, 'q').tap();
    const letCodeArrive = await holdScripts(page);
    await button(page, 'Open in review mode').tap();
    // Bad is not yet where it will stay, so it is not offered to a finger.
    await expect(reviewMode(page)).toContainText('Opening the case');
    await expect(pane(page, 'Rating')).toHaveCSS('opacity', '0');
    letCodeArrive();
    await button(page, 'Bad').tap();
    await expectRating(page, 'Bad');
    await pane(page, 'Rating').getByRole('button', { name: 'Next case' }).tap();
    await expectPlace(page, 'Case 4 of 200');
    for (const control of await reviewMode(page).getByRole('button').all()) {
      const { width, height } = (await control.boundingBox())!;
      expect(Math.min(width, height), await control.innerText()).toBeGreaterThanOrEqual(44);
      await expect(control).toBeInViewport({ ratio: 1 });
    }
    expect(await scrollingSideways(page)).toEqual([]);
  });
});
