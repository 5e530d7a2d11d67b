import { expect, test, type Page } from '@playwright/test';
import fc from 'fast-check';
import { expectSaved, grid, paste } from './testing/sheet';
import { capitals, importCapitals, openTab } from './testing/storage';
import { Sheet, width, type Write } from './testing/walk-model';
import { columns, Tab } from './testing/walk-tab';

// Two tabs take random steps, and a model works out which cell each step aims at. After every step
// both tabs must show exactly the model's cells.

const seeds = (process.env.GOLDSHEET_TEST_SEEDS ?? '1').split(',').map(Number);
const stepCount = 120;
/** So that every row is drawn. */
const mostRows = 12;

const plainWords = ['answer is wrong', 'bad tone', 'good', 'ñandú', '東京'];
const words = [...plainWords, '??? what'];
const arrows = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

class Walk {
  readonly log: string[] = [];
  private readonly dice: number[];
  private made = 0;

  constructor(
    seed: number,
    readonly sheet: Sheet,
    readonly tabs: Tab[],
  ) {
    this.dice = fc.sample(fc.nat(), { seed, numRuns: 50 * stepCount, unbiased: true });
  }

  pick<Item>(items: readonly Item[]): Item {
    const item = items[this.dice.pop()! % items.length]!;
    if (typeof item === 'string') this.log.push(`  ${JSON.stringify(item)}`);
    return item;
  }

  /** No two are alike, so a text in the wrong cell cannot pass for the right one. */
  word(from = words) {
    return `${this.pick(from)} ${++this.made}.`;
  }

  /** Beside an output, which follows the answer, Space opens the inspector. */
  wordOver({ row }: Tab) {
    return this.word(
      row?.cells[columns.indexOf('answer')] ? words : [...words, ' an indent', ' indented'],
    );
  }

  async check() {
    await Promise.all(this.tabs.map((tab) => tab.expectCells()));
    for (const tab of this.tabs) if (tab.row && !tab.row.isPresent) await tab.lookAtCursor();
  }

  async take(tab: Tab, names: string[]) {
    this.log.push(`${tab.name} at row ${tab.index + 1}, column ${tab.column + 1}:`);
    const isPossible = (name: string) => actions[name]!.when?.(tab) ?? true;
    await actions[this.pick(names.filter(isPossible))]!.run(tab, this);
    await this.check();
  }
}

interface Action {
  when?: (tab: Tab) => boolean;
  run: (tab: Tab, walk: Walk) => Promise<void>;
}

const hasRoom = (tab: Tab) => tab.sheet.rows.length < mostRows;
const takesText = (tab: Tab) => tab.isOnData && (!!tab.row || hasRoom(tab));
const isOnCase = (tab: Tab) => !!tab.row;

/** Types the first part of a text and has it saved, as a pause would. */
async function beginTyping(tab: Tab, walk: Walk, step: Write[]) {
  const text = walk.wordOver(tab);
  await tab.type(text);
  await tab.press('ControlOrMeta+s');
  tab.write(step, text);
  await walk.check();
  return text;
}

/** `text` is what the editor holds, and `step` what has been saved of it. */
async function endTyping(tab: Tab, walk: Walk, step: Write[], text: string) {
  const key = walk.pick(['Enter', 'Escape']);
  await tab.press(key);
  if (key === 'Enter') {
    tab.write(step, text);
    tab.record(step);
    tab.move(1);
  } else {
    tab.sheet.takeBack(step);
    if (!tab.row?.isPresent) tab.row = undefined;
  }
}

async function undoLabel(page: Page) {
  return (await page.getByRole('button', { name: /^Undo/ }).first().getAttribute('aria-label'))!;
}

async function redoLabel(page: Page) {
  await page.getByRole('button', { name: 'More tools' }).press('Enter');
  const label = await page.getByRole('menuitem', { name: /^Redo/ }).innerText();
  await page.keyboard.press('Escape');
  await expect(page.locator('[data-sheet-focus]')).toBeFocused();
  return label;
}

async function reverse(tab: Tab, verb: 'Undo' | 'Redo') {
  const [from, to] =
    verb === 'Undo' ? (['undos', 'redos'] as const) : (['redos', 'undos'] as const);
  const label = await (verb === 'Undo' ? undoLabel : redoLabel)(tab.page);
  if (/cell|paste|add|delete/.test(label)) {
    const step = tab[from].at(-1);
    if (!step || !tab.sheet.canForesee(step)) return;
    const reversed = tab.sheet.takeBack(tab[from].pop()!);
    // A step that changed no cell may still have changed a mark, so the count is lost.
    tab[to] = reversed.length > 0 ? [...tab[to], reversed] : [];
  }
  await tab.press(verb === 'Undo' ? 'ControlOrMeta+z' : 'ControlOrMeta+Shift+z');
  await tab.lookAtCursor();
}

const actions: Record<string, Action> = {
  arrows: {
    async run(tab, walk) {
      const key = walk.pick(Object.keys(arrows) as (keyof typeof arrows)[]);
      for (let times = walk.pick([1, 2, 3]); times > 0; times--) {
        await tab.press(key);
        tab.move(...(arrows[key] as [number, number]));
      }
    },
  },
  click: {
    async run(tab, walk) {
      tab.row = walk.pick(tab.sheet.rows);
      tab.column = walk.pick([0, 0, 1, 1, 2, 3]);
      if (!tab.row) tab.column = 3;
      await tab.cell.click({ position: { x: 8, y: 8 } });
    },
  },
  ghostRow: {
    async run(tab) {
      for (const key of ['ControlOrMeta+End', 'Home', 'ArrowDown']) await tab.press(key);
      [tab.row, tab.column] = [undefined, 0];
    },
  },
  type: {
    when: takesText,
    async run(tab, walk) {
      const step: Write[] = [];
      if (!tab.row || walk.pick(['saved', 'quick']) === 'saved')
        return endTyping(tab, walk, step, await beginTyping(tab, walk, step));
      const text = walk.wordOver(tab);
      await tab.type(text);
      await endTyping(tab, walk, step, text);
    },
  },
  typeRow: {
    when: takesText,
    async run(tab, walk) {
      const start = tab.column;
      for (; tab.isOnData; tab.move(0, 1)) {
        const text = walk.wordOver(tab);
        await tab.type(text);
        await tab.press('Tab');
        tab.step((step) => tab.write(step, text));
      }
      await tab.press('Enter');
      tab.move(1, start - tab.column);
    },
  },
  typeOnComputedCell: {
    when: (tab) => !tab.isOnData,
    async run(tab, walk) {
      await tab.type(walk.word(plainWords));
      await tab.press('Escape');
    },
  },
  doubleClick: {
    when: (tab) => tab.isOnData && isOnCase(tab),
    async run(tab, walk) {
      await tab.cell.dblclick({ position: { x: 8, y: 8 } });
      const text = walk.word();
      await tab.type(text);
      await endTyping(tab, walk, [], tab.row!.cells[tab.column] + text);
    },
  },
  clear: {
    async run(tab) {
      await tab.press('Delete');
      if (tab.row && tab.isOnData) tab.step((step) => tab.write(step, ''));
    },
  },
  deleteCase: {
    when: (tab) => isOnCase(tab) && tab.sheet.rows.length > 2,
    async run(tab) {
      await tab.press('ControlOrMeta+Delete');
      tab.step((step) => tab.sheet.setPresent(step, tab.row!, false));
    },
  },
  paste: {
    when: (tab) => tab.isOnData && hasRoom(tab),
    async run(tab, walk) {
      const across = Math.min(walk.pick([1, 2]), width - tab.column);
      const block = Array.from({ length: walk.pick([1, 2]) }, () =>
        Array.from({ length: across }, () => walk.word(['pasted'])),
      );
      const html = block.map((line) => `<tr><td>${line.join('<td>')}`).join('');
      await paste(tab.page, block.map((line) => line.join('\t')).join('\n'), `<table>${html}`);
      await tab.press('Escape');
      const top = tab.index;
      tab.step((step) => {
        block.forEach((line, down) => {
          const row = tab.sheet.rows[top + down];
          if (row) line.forEach((text, x) => tab.sheet.write(step, row, tab.column + x, text));
          else tab.sheet.append(step, [...Array<string>(tab.column).fill(''), ...line]);
        });
      });
      tab.row = tab.sheet.rows[top];
    },
  },
  inspect: {
    when: isOnCase,
    async run(tab, walk) {
      const panel = tab.page.getByRole('complementary', { name: 'Case' });
      await tab.press('Space');
      const key = walk.pick(['ArrowUp', 'ArrowDown']);
      await tab.press(key);
      if (key === 'ArrowUp' || tab.index + 1 < tab.sheet.rows.length)
        tab.move(key === 'ArrowUp' ? -1 : 1);
      const row = tab.row!;
      const deed = walk.pick(['word', 'word', 'rate', 'double-click', 'field']);
      row.isRated ||= deed !== 'field';
      if (deed === 'word') await tab.type(walk.word(plainWords));
      else if (deed === 'rate') await tab.type(walk.pick(['g', 'b']));
      else if (deed === 'double-click')
        await panel.getByRole('button', { name: 'Good' }).dblclick({ force: true });
      else {
        const column = walk.pick([0, 1, 2]);
        const text = walk.word();
        await panel.getByRole('textbox', { name: columns[column], exact: true }).fill(text);
        tab.step((step) => tab.sheet.write(step, row, column, text));
      }
      // The first may only leave a field; in the grid, the second does nothing.
      await tab.press('Escape');
      await tab.press('Escape');
    },
  },
  undo: { run: (tab) => reverse(tab, 'Undo') },
  redo: { when: (tab) => tab.redos.length > 0, run: (tab) => reverse(tab, 'Redo') },
  /** The other tab acts on the very case that this one is typing in. */
  crossTyping: {
    when: takesText,
    async run(tab, walk) {
      const step: Write[] = [];
      const deeds = ['type', 'clear', 'deleteCase', 'deleteCase', 'paste'];
      // Feedback on a new case keeps Esc from removing it, which the model does not follow.
      if (tab.row) deeds.push('inspect');
      let text = await beginTyping(tab, walk, step);
      const row = tab.row!;
      const other = walk.tabs.find((each) => each !== tab)!;
      [other.row, other.column] = [row, walk.pick([tab.column, tab.column, 0, 1, 2])];
      await other.cell.click({ position: { x: 8, y: 8 } });
      await walk.take(other, deeds);

      const isAsked = !row.isPresent || row.cells[tab.column] !== text;
      const dialog = tab.page.getByRole('dialog');
      if (isAsked) await expect(dialog).toBeVisible();
      const rest = walk.word();
      await tab.type(rest);
      text += rest;
      if (!isAsked) return endTyping(tab, walk, step, text);
      await walk.check();
      tab.record(step);
      if (walk.pick(['bring back', 'leave']) === 'leave') {
        await tab.press('Escape');
        await tab.page.getByRole('button', { name: 'Discard' }).click();
      } else {
        await dialog.getByRole('button', { name: /^(Bring it back|Replace it)/ }).click();
        tab.row = row;
        tab.step((again) => {
          if (!row.isPresent) tab.sheet.setPresent(again, row, true);
          tab.write(again, text);
        });
      }
      await expect(grid(tab.page).getByRole('textbox')).toBeFocused();
    },
  },
};

const often = ['arrows', 'type', 'type', 'undo', 'undo', 'redo', 'typeOnComputedCell'];

for (const seed of seeds) {
  test(`a random walk changes no cell that it did not aim at (seed ${seed})`, async ({ page }) => {
    await importCapitals(page);
    await expectSaved(page);
    // The walk is not to undo the setting up.
    await page.reload();
    const cases = capitals.trim().split('\n').slice(1);
    const sheet = new Sheet(cases.map((line) => line.split(',')));
    const tabs: Tab[] = [];
    for (const [name, each] of Object.entries({ A: page, B: await openTab(page) }))
      tabs.push(new Tab(name, each, await page.context().newCDPSession(each), sheet));
    const walk = new Walk(seed, sheet, tabs);

    try {
      await walk.check();
      let tab = tabs[0]!;
      for (let count = 0; count < stepCount; count++) {
        tab = walk.pick([tab, tab, tab, ...tabs]);
        await walk.take(tab, [...Object.keys(actions), ...often]);
      }
      for (const each of tabs) await expectSaved(each.page);
      await page.reload();
      await walk.check();
    } catch (error) {
      console.log(`The last steps:\n${walk.log.slice(-40).join('\n')}`);
      throw error;
    }
  });
}
