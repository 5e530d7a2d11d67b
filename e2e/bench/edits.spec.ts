import { chosenRows, Table } from './harness/table';
import { test } from './harness/fixtures';
import { edits } from './edits/rows';
import { caseCount, Scene } from './edits/scene';

test('the longest task in an edit of the whole sheet', async ({ page, folder }) => {
  test.setTimeout(30 * 60_000);
  const table = new Table('edits', ['Work', 'Takes', 'Longest task', 'Target', 'Holds']);
  const rows = chosenRows(edits);
  const scene = await Scene.prepare(page, folder, table);
  for (const [, measure] of rows) await measure(scene);
  await scene.expectStoredAsAtFirst();
  const size = `${caseCount.toLocaleString('en')} × 9 cases (${(scene.bytes / 1e6).toFixed(1)} MB)`;
  await table.publish(page, `${size}, with outputs and four criteria’s verdicts.`);
});
