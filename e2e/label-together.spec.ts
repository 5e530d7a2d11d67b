import { labelTogether } from './testing/labelling-together';
import { test } from './testing/team-server';

test('three profiles label at once, one offline and one in two tabs, and export the same', async ({
  browser,
  team,
}) => {
  test.slow();
  const ports = [Number(new URL(team.address).port)];
  await labelTogether(browser, { ports, ownerLink: team.ownerLink });
});
