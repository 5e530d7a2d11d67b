import { expect, type Page } from '@playwright/test';
import { generateCases, writeDataset } from './harness/dataset';
import { test } from './harness/fixtures';
import { chosenRows, Table } from './harness/table';
import { medians, timeToPaint } from './harness/timing';
import { Goldsheet } from './sheet/goldsheet';

const plantEvery = 50;
const total = '.coverage [title="Near duplicates"] strong';

const shapes = {
  tickets: (question: string) => question,
  template: (question: string) =>
    `You help the buyers of an outdoor shop. Read what follows, decide which queue should handle it, and justify your choice briefly. Never promise money or quote internal rules. Message: ${question} Reply in JSON, using the language of whoever wrote.`,
};

function casesOf(count: number, shape: (question: string) => string) {
  return generateCases(count).map(({ ticket, question, category }, index, all) => ({
    ticket,
    question: shape(index % plantEvery === 1 ? `${all[index - 1].question} thx` : question),
    category,
  }));
}

async function timeSearch(page: Page) {
  const likeness = page.getByLabel('Near means');
  // The search for another likeness is abandoned, and its worker ended.
  await likeness.selectOption('0.9');
  const isDone = `() => document.querySelector('${total}')`;
  return timeToPaint(page, 'change', () => likeness.selectOption('0.7'), isDone);
}

test('near duplicates among 10,000 and 100,000 cases', async ({ page, folder }) => {
  test.setTimeout(15 * 60_000);
  const table = new Table('duplicates');
  for (const [name, shape] of chosenRows(shapes)) {
    const measure = async (count: number) => {
      await new Goldsheet(page, writeDataset(folder, casesOf(count, shape))).import();
      await page.getByRole('button', { name: 'Coverage', exact: true }).click();
      await page.getByRole('tab', { name: 'Duplicates' }).click();
      const { search } = await medians(3, { search: () => timeSearch(page) });
      const found = Number((await page.locator(total).innerText()).replaceAll(',', ''));
      const alike = name === 'template' ? count : (2 * count) / plantEvery;
      expect(found).toBeGreaterThanOrEqual(0.98 * alike);
      return search;
    };
    const theirs = await measure(10_000);
    const ours = await measure(100_000);
    table.compare({ work: `100,000 cases, ${name}`, ours, beside: '10,000', theirs, atMost: 15 });
  }
  await table.publish(page, 'Near-duplicate search.');
});
