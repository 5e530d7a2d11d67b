import { expect, test, type Locator, type Page } from '@playwright/test';
import { answerCases } from '#core/commands/answers';
import { type NewQuestion } from '#core/commands/questions';
import { saveQuestion } from '#core/commands/testing/at-once';
import { draftOf } from '#core/coverage/testing/draft';
import type { Draft } from '#core/model/draft';
import { audit } from './testing/audit';
import { holdKeyTime } from './testing/keys';
import { expectPlace, expectRating, pane, reviewMode } from './testing/review';
import { openDraft, perform, withColumnVariants } from './testing/seed';
import { grid } from './testing/sheet';

const tone: NewQuestion = {
  name: 'Tone',
  about: 'output',
  kind: 'scale',
  min: 1,
  max: 5,
  low: 'rude',
  high: 'warm',
};
const problems: NewQuestion = {
  name: 'Problems',
  about: 'output',
  kind: 'tags',
  options: ['Wrong action', 'Against policy', 'Ignores the ask'],
};

function tickets(count: number, variants: string[]) {
  const rows = Array.from({ length: count }, (_, at) => ({
    ticket: `Mi pedido ${at + 1} llegó abierto.`,
    topic: at % 2 ? 'envío' : 'pago',
    walrus: `Se lo reenvío hoy (${at + 1}).`,
    ocelot: `<think>Privately.</think>Le devuelvo el dinero (${at + 1}).`,
    label: String(1 + (at % 2)),
    score: ['4', '2.0', '7', ''][at % 4]!,
  }));
  const draft = draftOf(Object.keys(rows[0]!), rows);
  return { draft, variants: withColumnVariants(draft, variants) };
}
const ask = (draft: Draft, question: NewQuestion) =>
  perform(draft, (it) => saveQuestion(it, question)).question;

const inspector = (page: Page) => page.getByRole('complementary', { name: 'Case' });
const group = (within: Locator, name: string) => within.getByRole('group', { name, exact: true });
const expectAnswer = (within: Locator, name: string, ...picked: (string | RegExp)[]) =>
  expect(group(within, name).getByRole('button', { pressed: true })).toHaveText(picked);
const expectRing = (within: Locator, name: string) =>
  expect(group(within, name)).toHaveAttribute('aria-current', 'true');
const cells = (page: Page, column: string) =>
  grid(page).locator(`[role=gridcell][data-column="${column}"]`);
async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}
async function inspect(page: Page) {
  await cells(page, 'ticket').first().click();
  await press(page, 'Space');
  await expect(inspector(page)).toBeFocused();
}
async function review(page: Page) {
  await page.getByRole('button', { name: 'Review', exact: true }).click();
  await page.getByRole('menuitem', { name: 'Review mode' }).click();
  await expect(pane(page, 'Answer')).toBeVisible();
}
async function columnMenu(page: Page, column: string, item: string) {
  await page.getByRole('button', { name: `${column} column menu` }).click();
  await page.getByRole('menuitem', { name: item }).click();
}

test('number keys answer each question, and auto-advance waits for the last', async ({ page }) => {
  const { draft } = tickets(3, ['walrus']);
  ask(draft, tone);
  ask(draft, problems);
  await openDraft(page, draft);
  await page.getByRole('button', { name: 'Review', exact: true }).click();
  await page.getByRole('menuitem', { name: 'Add a question' }).click();
  await page.getByRole('dialog').getByLabel('Name').fill('Better reply');
  await page.getByLabel('Answered with').selectOption('Text');
  await page.getByRole('button', { name: 'Add question' }).click();
  await review(page);
  const rating = pane(page, 'Rating');
  await rating.getByRole('checkbox', { name: 'Auto-advance' }).check();
  await press(page, '7');
  await expect(page.getByText('7 is no answer to “Tone”')).toBeVisible();
  await press(page, 'g', '4', '1', '3');
  await expectRating(page, 'Good');
  await expectAnswer(rating, 'Tone', '4');
  await expectAnswer(rating, 'Problems', /Wrong action/, /Ignores the ask/);
  await press(page, 'Control+z', 'Control+z', 'Control+z');
  await expectAnswer(rating, 'Tone');
  await expectRing(rating, 'Tone');
  await press(page, '5', '0');
  await expect(rating.getByRole('textbox', { name: 'Better reply' })).toBeFocused();
  await page.keyboard.type('2 gorras gratis');
  await expectPlace(page, 'Case 1 of 3');
  await press(page, 'Enter');
  await expectPlace(page, 'Case 2 of 3');
  await expect(reviewMode(page).getByText('1 done')).toBeVisible();
  await press(page, 'Tab');
  await expectRing(rating, 'Problems');
  await press(page, 'ArrowUp');
  await expectAnswer(rating, 'Problems', /None of these/);
  await expect(rating.getByRole('textbox', { name: 'Better reply' })).toHaveValue(
    '2 gorras gratis',
  );
});

test('digits that begin a sentence or a longer number are taken back', async ({ page }) => {
  const { draft } = tickets(3, ['walrus']);
  ask(draft, tone);
  ask(draft, {
    name: 'Effort',
    about: 'case',
    columns: ['ticket'],
    kind: 'scale',
    min: 0,
    max: 10,
  });
  await openDraft(page, draft);
  await inspect(page);
  const panel = inspector(page);
  await expectRing(panel, 'Effort');
  await holdKeyTime(page);
  for (const typed of ['42 euros de más', '4.5 maybe']) {
    await page.keyboard.type(typed);
    await expect(panel.getByRole('textbox', { name: 'Feedback' })).toHaveValue(typed);
    await expectAnswer(panel, 'Effort');
    await expectAnswer(panel, 'Tone');
    await press(page, 'Escape', 'ArrowDown');
  }
  await page.keyboard.type('10');
  await expectAnswer(panel, 'Effort', '10');
  await expectRing(panel, 'Tone');
  await panel.getByRole('textbox', { name: 'ticket' }).fill('Otra cosa');
  await expect(group(panel, 'Effort')).toContainText('You answered 10 before the case changed');
  await expectAnswer(panel, 'Effort');
});

test('the inspector answers for the variant on show, and label first hides others', async ({
  page,
}) => {
  const { draft, variants } = tickets(2, ['walrus', 'ocelot']);
  const question = ask(draft, tone);
  ask(draft, problems);
  perform(variants[1]!, (it) => answerCases(it, ['c0'], question, { id: 'ana', name: 'Ana' }, 2));
  await openDraft(page, draft);
  await inspect(page);
  const panel = inspector(page);
  await expect(group(panel, 'Your rating of walrus')).toBeVisible();
  await press(page, '5', 'Shift+ArrowRight');
  await expect(group(panel, 'Output')).toContainText('Le devuelvo');
  await expect(group(panel, 'Other answers')).toContainText('Ana: 2');
  await group(panel, 'Your rating of ocelot')
    .getByRole('button', { name: '3', exact: true })
    .click();
  await panel.getByRole('button', { name: 'On show: ocelot' }).click();
  await page.getByRole('menuitem', { name: 'walrus' }).click();
  await expectAnswer(panel, 'Tone', '5');
  await expect(panel).toBeFocused();

  await page.getByRole('button', { name: 'Review', exact: true }).click();
  await page.getByRole('menuitem', { name: 'Label first: ratings' }).click();
  await panel.focus();
  await press(page, 'Shift+ArrowRight');
  await expectAnswer(panel, 'Tone', '3');
  await expect(panel).not.toContainText('Ana');
  await press(page, 'Enter');
  await expect(page.getByRole('status', { name: 'Save status' })).toHaveText('Saved');
  await page.reload();
  await expect(reviewMode(page).getByRole('button', { name: 'On show: ocelot' })).toBeVisible();
});

test('review goes on to the variant that is not done', async ({ page }) => {
  const { draft } = tickets(1, ['walrus', 'ocelot']);
  await openDraft(page, draft);
  await review(page);
  const onShow = reviewMode(page).getByRole('button', { name: /^On show/ });
  await pane(page, 'Rating').getByRole('checkbox', { name: 'Auto-advance' }).check();
  await holdKeyTime(page);
  await page.keyboard.type('good start');
  await expect(pane(page, 'Rating').getByRole('textbox')).toHaveValue('good start');
  await expect(onShow).toHaveText('walrus');
  await press(page, 'Escape', 'g');
  await expect(onShow).toHaveText('ocelot');
  await expectRating(page, 'Good', false);
  await press(page, 'Shift+ArrowLeft', 'ArrowDown');
  await page.getByRole('button', { name: 'Go on with ocelot' }).click();
  await expect(pane(page, 'Answer')).toContainText('Le devuelvo');
});

test('the inspector’s questions take the room that a short case leaves', async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  const rows = ['Hola', 'Hola\n'.repeat(4)].map((ticket) => ({ ticket, output: 'Buenas' }));
  const draft = draftOf(['ticket'], rows);
  for (const name of ['Tone', 'Brevity', 'Clarity', 'Depth', 'Wit', 'Tact'])
    ask(draft, { name, about: 'output', kind: 'scale', min: 1, max: 5 });
  await openDraft(page, draft);
  await inspect(page);
  const gapUnderOutput = async () => {
    const output = await inspector(page).getByText('Buenas').boundingBox();
    const rating = await inspector(page)
      .getByRole('heading', { name: 'Your rating' })
      .boundingBox();
    return rating!.y - output!.y - output!.height;
  };
  await expect(group(inspector(page), 'Clarity')).toBeInViewport({ ratio: 1 });
  await expect.poll(gapUnderOutput).toBeGreaterThan(0);
  await press(page, 'ArrowDown');
  await expect(inspector(page)).toContainText('Case 2');
  await expect.poll(gapUnderOutput).toBeGreaterThan(0);
});

test('a preference is blind, shuffled, stable, and stored for the right variant', async ({
  page,
}) => {
  const count = 20;
  const { draft, variants } = tickets(count, ['walrus', 'ocelot']);
  const between = [variants[0]!.variant, variants[1]!.variant] as const;
  ask(draft, { name: 'walrus or ocelot', about: 'pair', kind: 'preference', between });
  await openDraft(page, draft);
  await review(page);
  const rating = pane(page, 'Rating');
  await rating.getByRole('checkbox', { name: 'Auto-advance' }).check();
  const sides: string[] = [];
  for (let at = 1; at <= count; at++) {
    const first = group(pane(page, 'Answer'), 'Answer A');
    await expect(first).toContainText(`(${at})`);
    sides.push((await first.innerText()).includes('devuelvo') ? 'A' : 'B');
    const html = await page.evaluate(() => document.body.outerHTML + document.title);
    expect(html).not.toMatch(new RegExp(`walrus|ocelot|Privately|${between[1]}`));
    await press(page, sides.at(-1) === 'A' ? '1' : '3');
  }
  // All on one side by chance is two in a million.
  expect(new Set(sides).size).toBe(2);
  await press(page, 'f');
  await page.keyboard.type('Más claro');
  await press(page, 'Escape');
  await expect(page.getByRole('status', { name: 'Save status' })).toHaveText('Saved');
  await page.reload();
  await expectAnswer(rating, 'Which is better?', new RegExp(`^${sides.at(-1)}`));
  await expect(rating.getByRole('textbox', { name: 'Feedback' })).toHaveValue('Más claro');
  await audit(page, 'a blind comparison', rating);
  await press(page, 'Escape');
  await page.getByRole('button', { name: 'Coverage' }).click();
  await expect(page.getByRole('button', { name: `ocelot: ${count} cases` })).toBeVisible();
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true });
  test('each side’s questions are answered by touch', async ({ page }) => {
    const { draft, variants } = tickets(2, ['walrus', 'ocelot']);
    ask(draft, {
      name: 'Better',
      about: 'pair',
      kind: 'preference',
      between: [variants[0]!.variant, variants[1]!.variant],
    });
    ask(draft, tone);
    await openDraft(page, draft);
    await review(page);
    const rating = pane(page, 'Rating');
    for (const [question, name] of [
      ['Better', 'Tie'],
      ['Tone of A', '2'],
      ['Tone of B', '5'],
    ] as const)
      await group(rating, question).getByRole('button', { name, exact: true }).tap();
    await expect(reviewMode(page).getByRole('progressbar')).toHaveAttribute('value', '1');
    const isOcelotFirst = (await group(pane(page, 'Answer'), 'Answer A').innerText()).includes(
      'devuelvo',
    );
    await reviewMode(page).getByRole('button', { name: 'On show: Blind comparison' }).tap();
    await page.getByRole('menuitem', { name: 'ocelot' }).tap();
    await expectAnswer(rating, 'Tone', isOcelotFirst ? '2' : '5');
  });
});

test('a column becomes answers, which outlast an edit and are counted', async ({ page }) => {
  await openDraft(page, tickets(4, ['walrus', 'ocelot']).draft);
  const dialog = page.getByRole('dialog');
  const submit = () => dialog.getByRole('button', { name: 'Use as answers' }).click();
  await columnMenu(page, 'label', 'Use as a rater’s answers');
  await expect(dialog.getByLabel('“2” means').locator(':checked')).toHaveText('ocelot');
  await dialog.getByLabel('Answered by').fill('Authors');
  await submit();
  await expect(page.getByText('Made 4 answers to “label”.')).toBeVisible();

  await columnMenu(page, 'score', 'Use as a rater’s answers');
  await dialog.getByLabel('To', { exact: true }).fill('5');
  await submit();
  await expect(dialog.getByRole('alert')).toContainText('not “7” in row 3');
  await dialog.getByLabel('To', { exact: true }).fill('7');
  await submit();

  await page.getByRole('button', { name: 'Coverage' }).click();
  const coverage = page.getByRole('region', { name: 'Coverage' });
  const bars = group(coverage, 'Cases by score');
  await expect(bars.getByRole('button', { name: '3: 0 cases' })).toBeVisible();
  // The notice lies over this bar.
  await bars.getByRole('button', { name: '7: 1 case' }).press('Enter');
  await expect(cells(page, 'ticket').first()).toContainText('pedido 3');

  await columnMenu(page, 'walrus score', 'Edit');
  await dialog.getByLabel('To', { exact: true }).fill('6');
  await dialog.getByRole('button', { name: 'Save' }).dblclick();
  await expect(dialog.getByRole('alert')).toContainText('“7” in row 3');
  await expect(dialog.getByRole('checkbox', { name: /save anyway/ })).not.toBeChecked();
  await dialog.getByLabel('To', { exact: true }).fill('9');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(bars.getByRole('button', { name: '9: 0 cases' })).toBeVisible();
  await expect(bars.getByRole('button', { name: '7: 1 case' })).toBeVisible();

  // The filter on 7 goes with its option.
  await columnMenu(page, 'walrus score', 'Edit');
  await dialog.getByLabel('To', { exact: true }).fill('6');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await dialog.getByRole('checkbox', { name: /save anyway/ }).check();
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('button', { name: 'Clear filters' })).toBeHidden();
});
