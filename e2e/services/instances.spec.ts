import { usePostgres, useRedis } from '#team/store/testing/services';
import { labelTogether } from '../testing/labelling-together';
import { test, TestTeam } from '../testing/team-server';

const postgres = usePostgres(test);
const redis = useRedis(test);

// This test starts its own servers.
test.use({ baseURL: undefined });

test('three profiles export the same from two instances, each killed in turn', async ({
  browser,
}) => {
  test.slow();
  const flags = ['--database', await postgres.emptyDatabase(), '--redis', redis.url()];
  const [first, second] = [new TestTeam(flags), new TestTeam(flags)];
  try {
    await first.start();
    await second.start();
    await labelTogether(browser, {
      ports: [first, second].map(({ address }) => Number(new URL(address).port)),
      ownerLink: first.ownerLink,
      // Wherever the balancer has dealt a member, their instance is killed. One stays dead.
      mishaps: [() => first.restart(), () => second.kill()],
    });
  } finally {
    await Promise.all([first.remove(), second.remove()]);
  }
});
