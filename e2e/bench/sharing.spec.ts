import { TestTeam, joinAs } from '../testing/team-server';
import { test as base } from './harness/fixtures';
import { chosenRows, Table } from './harness/table';
import { editCost } from './sharing/cost';
import { joining } from './sharing/joining';
import { kills } from './sharing/kills';
import { reach } from './sharing/reach';
import { caseCount, Scene } from './sharing/scene';

const test = base.extend<{ team: TestTeam }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from here.
  team: async ({}, use) => {
    const team = new TestTeam();
    await team.start();
    await use(team);
    await team.remove();
  },
  baseURL: ({ team }, use) => use(`${team.address}/`),
});

test('a shared dataset in the browser', async ({ page, team, folder, openProfile }) => {
  test.setTimeout(30 * 60_000);
  const table = new Table('sharing');
  await joinAs(page, team.ownerLink, 'Engineer');
  const scene = new Scene(team, page, folder, openProfile);
  for (const [, row] of chosenRows({ kills, join: joining, cost: editCost, reach }))
    await row(scene, table);
  await table.publish(page, `${caseCount.toLocaleString('en')} cases on SQLite.`);
});
