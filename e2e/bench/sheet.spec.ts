import { generateCases, writeDataset } from './harness/dataset';
import { test } from './harness/fixtures';
import { chosenRows, Table } from './harness/table';
import { profiled } from './harness/timing';
import manifest from './package.json' with { type: 'json' };
import { Goldsheet } from './sheet/goldsheet';
import { Reference } from './sheet/reference';
import { rows, type Bench } from './sheet/rows';

test('the sheet beside AG Grid', async ({ context, folder }) => {
  test.setTimeout(20 * 60_000);
  const chosen = chosenRows(rows);
  const cases = generateCases(100_000);
  const sheetOf = async (count: number) =>
    new Goldsheet(await context.newPage(), writeDataset(folder, cases.slice(0, count)));
  const [large, medium, small] = [
    await sheetOf(100_000),
    await sheetOf(10_000),
    await sheetOf(100),
  ];
  const reference = await Reference.start(context, large.file);
  const table = new Table('sheet');
  const bench: Bench = { table, large, medium, small, reference, growth: [] };

  let isPrepared = false;
  for (const [name, measure] of chosen) {
    if (name !== 'import' && !isPrepared) {
      for (const sheet of [large, medium, small]) await sheet.prepare();
      isPrepared = true;
    }
    console.log(`Measuring: ${name}`);
    await profiled(large.page, name, () => measure(bench));
  }
  for (const { work, large: ours, medium: theirs, unit } of bench.growth) {
    table.compare({ work, ours, beside: 'at 10,000 cases', theirs, unit, atMost: 12 });
  }
  const size = `${(large.file.bytes / 1e6).toFixed(1)} MB`;
  const version = manifest.devDependencies['ag-grid-community'];
  await table.publish(large.page, `100,000 × 8 cases (${size}), AG Grid Community ${version}.`);
});
