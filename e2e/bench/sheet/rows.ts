import { expect } from '@playwright/test';
import { liveBytes } from '../harness/memory';
import type { Table } from '../harness/table';
import { interleave, median, medians, timeReload } from '../harness/timing';
import { timeEdit, timeRating, timeSearch, timeSort } from './actions';
import { pattern, threshold, type Goldsheet } from './goldsheet';
import type { Reference } from './reference';
import { frameP95, scroll, scrollBesideIdle } from './scrolling';
import { showsFirstRows, type Subject } from './subject';

export interface Bench {
  readonly table: Table;
  /** 100,000 cases, as `reference` has. */
  readonly large: Goldsheet;
  /** 10,000 cases. */
  readonly medium: Goldsheet;
  /** 100 cases. */
  readonly small: Goldsheet;
  readonly reference: Reference;
  /** Costs at both sizes, for the table's last rows. */
  readonly growth: { work: string; large: number; medium: number; unit?: string }[];
}

type Figures = Record<'large' | 'medium' | 'reference', number>;

function report(bench: Bench, work: string, figures: Figures, beside: string, atMost: number) {
  bench.table.compare({ work, ours: figures.large, beside, theirs: figures.reference, atMost });
  bench.growth.push({ work, ...figures });
}

const onEach = <Result>(
  { large, reference, medium }: Bench,
  measure: (subject: Subject, attempt: number) => Promise<Result>,
) => ({
  large: (attempt: number) => measure(large, attempt),
  reference: (attempt: number) => measure(reference, attempt),
  medium: (attempt: number) => measure(medium, attempt),
});

async function importRow(bench: Bench) {
  const figures = await medians(3, {
    large: () => bench.large.import(),
    reference: () => bench.reference.page.evaluate<number>('timeImportFloor()'),
    medium: () => bench.medium.import(),
  });
  report(bench, 'Import to "Saved"', figures, 'parse and write', 3);
}

async function evaluateRow(bench: Bench) {
  const { large, medium, reference, table } = bench;
  const figures = await medians(3, {
    large: () => large.evaluate(),
    async reference() {
      const { time, passes } = await reference.page.evaluate(
        (settings) => window.timeBareLoop(...settings),
        [pattern, threshold],
      );
      expect(await large.passes()).toEqual(passes);
      return time;
    },
    medium: () => medium.evaluate(),
  });
  report(bench, 'Evaluate, stored', figures, 'bare loop', 4);

  const passes = await large.passes();
  const { comparison, time } = await scrollBesideIdle(large, 'Evaluating', () =>
    large.startEvaluating(),
  );
  table.compare({ work: 'Scroll frame p95 while evaluating', ...comparison });
  table.add('Evaluate, scrolling throughout', `${(time / 1000).toFixed(1)} s`, '', '', '', '');
  expect(await large.passes()).toEqual(passes);
}

async function memoryRow({ table, large, medium, growth }: Bench) {
  const megabytes = async ({ page }: Subject) => (await liveBytes(page)) / 1e6;
  const file = { beside: 'the file', theirs: large.file.bytes / 1e6, unit: 'MB', atMost: 5 };
  table.compare({ work: 'Memory after Evaluate', ours: await megabytes(large), ...file });
  for (const each of [large, medium]) await each.open();
  const reopened = { large: await megabytes(large), medium: await megabytes(medium) };
  table.compare({ work: 'Memory after reopening', ours: reopened.large, ...file });
  growth.push({ work: 'Memory', ...reopened, unit: 'MB' });
}

async function reopenRow(bench: Bench) {
  const { large } = bench;
  const figures = await medians(3, {
    ...onEach(bench, (subject) => subject.open()),
    async reload() {
      await large.settle();
      const time = await timeReload(large.page, showsFirstRows(large));
      await large.passes();
      return time;
    },
  });
  const beside = 'AG Grid from memory';
  report(bench, 'Reopen to first rows', figures, beside, 2);
  const reload = { work: 'Reload to first rows', ours: figures.reload };
  bench.table.compare({ ...reload, beside, theirs: figures.reference, atMost: 1.8 });
}

async function scrollRow(bench: Bench) {
  const pass = async (subject: Subject, checkRows = false) => {
    await subject.settle();
    return scroll(subject, { checkRows });
  };
  const timePass = async (subject: Subject) => frameP95((await pass(subject)).frames);
  report(bench, 'Scroll frame p95', await medians(3, onEach(bench, timePass)), 'AG Grid', 0.8);
  const [ours, theirs] = [await pass(bench.large, true), await pass(bench.reference, true)];
  const share = ({ blankFrames, frames }: typeof ours) => `${blankFrames} of ${frames.length}`;
  const holds = ours.blankFrames === 0 ? 'yes' : '**no**';
  const beside = `AG Grid: ${share(theirs)}`;
  bench.table.add('Frames with a blank row', share(ours), beside, '', 'none', holds);
}

async function keysRow(bench: Bench) {
  const { table, large, medium, small } = bench;
  for (const subject of [large, bench.reference, medium, small]) await subject.open();
  const edits = await interleave(9, {
    ...onEach(bench, timeEdit),
    small: (attempt) => timeEdit(small, attempt),
  });
  const ratings = await medians(9, {
    large: (attempt) => timeRating(large, attempt),
    medium: (attempt) => timeRating(medium, attempt),
    small: (attempt) => timeRating(small, attempt),
  });
  const mediansOf = (step: 'typed' | 'committed') =>
    Object.fromEntries(
      Object.entries(edits).map(([name, tries]) => [name, median(tries.map((it) => it[step]))]),
    );
  const committed = mediansOf('committed');
  for (const [work, figures] of Object.entries({
    'Key to paint: typing over a cell': mediansOf('typed'),
    'Key to paint: Enter': committed,
    'Key to paint: a rating': { ...ratings, reference: committed.reference },
  })) {
    report(bench, work, figures, 'an edit in AG Grid', 1);
    const beside = 'at 100 cases';
    table.compare({ work, ours: figures.large, beside, theirs: figures.small, atMost: 1.5 });
  }
}

async function searchRow(bench: Bench) {
  report(bench, 'Search', await medians(3, onEach(bench, timeSearch)), 'AG Grid', 0.5);
}

async function sortRow(bench: Bench) {
  for (const subject of [bench.large, bench.reference, bench.medium]) await subject.open();
  report(bench, 'Sort by text', await medians(3, onEach(bench, timeSort)), 'AG Grid', 0.4);
  // A sort outlasts reopening, and the next measurement expects the file's order.
  for (const { page } of [bench.large, bench.medium]) {
    await page.bringToFront();
    await page.getByRole('button', { name: /^Remove sort/ }).click();
  }
}

/** In the order in which they run: `keys` changes the cases, so it comes last. */
export const rows = {
  import: importRow,
  evaluate: evaluateRow,
  memory: memoryRow,
  reopen: reopenRow,
  scroll: scrollRow,
  search: searchRow,
  sort: sortRow,
  keys: keysRow,
};
