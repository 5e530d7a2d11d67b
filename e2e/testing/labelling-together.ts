import { expect, type Browser, type Page } from '@playwright/test';
import { startBalancer } from './balancer';
import { cell, expectCases, expectColumn, expectSaved, fillOutputs, importText } from './sheet';
import { exportText, openTab, typeInto } from './storage';
import { expectSynced, inviteLink, joinAs, newProfile, syncStatus } from './team-server';
import { expectKeptForOffline } from './offline';

const questions = ['¿sol?', '海', 'größe', 'мир', 'שלום', '=1+1'];
const cases = `question,note,reply\n${questions.map((each, at) => `${each},,answer ${at + 1}\n`).join('')}`;

async function rate(page: Page, ratings: Record<number, 'Good' | 'Bad'>) {
  for (const [number, rating] of Object.entries(ratings)) {
    await cell(page, Number(number), 'output').click();
    await page.keyboard.press(rating === 'Good' ? 'g' : 'b');
  }
}

async function exportsOf(pages: readonly Page[], format: string) {
  const texts: string[] = [];
  for (const page of pages) texts.push(await exportText(page, format));
  return texts;
}

function ratingsIn(jsonl: string) {
  const lines = jsonl.trim().split('\n');
  return lines.map((line) => {
    const ratings = Object.values<Record<string, string>>(
      JSON.parse(JSON.parse(line).item.output_ratings ?? '{}'),
    );
    return Object.fromEntries(ratings.map(({ raterName, value }) => [raterName, value]));
  });
}

interface Servers {
  /** Of each instance. */
  readonly ports: readonly number[];
  readonly ownerLink: string;
  /** Each is run while a round of labelling is under way. */
  readonly mishaps?: readonly (() => Promise<void>)[];
}

/** Three profiles label one set at once: one goes offline and reloads, and one has two tabs. */
export async function labelTogether(browser: Browser, { ports, ownerLink, mishaps = [] }: Servers) {
  const [office, train] = await Promise.all([startBalancer(ports), startBalancer(ports)]);
  const via = ({ address }: typeof office, link: string) => `${address}/${new URL(link).hash}`;
  try {
    const engineer = await newProfile(browser, { baseURL: office.address });
    await joinAs(engineer, via(office, ownerLink), 'Engineer');
    await importText(engineer, cases);
    await fillOutputs(engineer, 'reply');
    const [toEdit, toRate] = [await inviteLink(engineer), await inviteLink(engineer, 'rater')];
    const traveller = await newProfile(browser, { serviceWorkers: 'allow' });
    const firstTab = await newProfile(browser);
    await Promise.all([
      joinAs(traveller, via(train, toEdit), 'Rater 1'),
      joinAs(firstTab, via(office, toRate), 'Rater 2'),
    ]);
    const secondTab = await openTab(firstTab);
    const pages = [engineer, traveller, firstTab, secondTab];
    await Promise.all(pages.map(expectSynced));
    await expectKeptForOffline(traveller);

    await Promise.all([
      rate(engineer, { 1: 'Good', 2: 'Good' }),
      rate(traveller, { 1: 'Bad' }).then(() => typeInto(traveller, 1, 'note', '1 早')),
      rate(firstTab, { 1: 'Good', 2: 'Bad' }),
      rate(secondTab, { 3: 'Good' }),
      mishaps[0]?.(),
    ]);
    await expect(cell(secondTab, 1, 'note')).toHaveText('1 早');

    // The browser's own switch alone must be noticed. It only stalls a socket, so that is cut too.
    await traveller.context().setOffline(true);
    await expect(syncStatus(traveller)).toHaveText('Offline');
    train.cut();
    async function workOffline() {
      await rate(traveller, { 2: 'Bad', 3: 'Bad' });
      await typeInto(traveller, 2, 'note', '2 offline');
      await typeInto(traveller, 3, 'note', '3 theirs');
      await expectSaved(traveller);
      await traveller.reload();
      await rate(traveller, { 4: 'Good' });
    }
    async function workOnline() {
      await rate(engineer, { 5: 'Bad' });
      await typeInto(engineer, 3, 'note', '3 mine');
      await typeInto(engineer, 4, 'note', '4 online');
      await typeInto(engineer, 7, 'question', '7 new');
    }
    await Promise.all([
      workOffline(),
      workOnline(),
      // The first tab has the link, and hands it over by reloading.
      rate(firstTab, { 4: 'Bad' })
        .then(() => expectSaved(firstTab))
        .then(() => firstTab.reload()),
      rate(secondTab, { 5: 'Good', 6: 'Bad' }),
      mishaps[1]?.(),
    ]);
    await expect(cell(firstTab, 4, 'note')).toHaveText('4 online');
    await expect(syncStatus(traveller)).toHaveText('Offline');
    await expectColumn(traveller, 'note', ['1 早', '2 offline', '3 theirs', '']);

    train.mend();
    await traveller.context().setOffline(false);
    await Promise.all(pages.map(expectSynced));
    for (const page of pages) {
      await expectCases(page, 7);
      await expectColumn(page, 'note', ['1 早', '2 offline', /^3 (mine|theirs)$/, '4 online']);
    }
    // "Synced" cannot know of an edit that another instance has yet to pass on.
    await expect(async () => {
      const lines = await exportsOf(pages, 'JSONL');
      expect(ratingsIn(lines[0])).toEqual([
        { Engineer: 'good', 'Rater 1': 'bad', 'Rater 2': 'good' },
        { Engineer: 'good', 'Rater 1': 'bad', 'Rater 2': 'bad' },
        { 'Rater 1': 'bad', 'Rater 2': 'good' },
        { 'Rater 1': 'good', 'Rater 2': 'bad' },
        { Engineer: 'bad', 'Rater 2': 'good' },
        { 'Rater 2': 'bad' },
        {},
      ]);
      expect(lines).toEqual(pages.map(() => lines[0]));
    }).toPass({ timeout: 90_000 });
    const tables = await exportsOf(pages, 'CSV');
    expect(tables).toEqual(pages.map(() => tables[0]));
  } finally {
    await Promise.all([office.close(), train.close()]);
  }
}
