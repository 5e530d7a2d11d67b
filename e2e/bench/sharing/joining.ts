import type { Table } from '../harness/table';
import { median, medians } from '../harness/timing';
import { Goldsheet } from '../sheet/goldsheet';
import { caseCount, untilSynced, type Scene } from './scene';

const tries = 3;

async function measure(scene: Scene, count: number) {
  const shared = await scene.shared(count);
  const untilInStep: number[] = [];
  const times = await medians(tries, {
    join: async () => {
      const { page, time } = await scene.join(shared);
      const start = performance.now();
      await untilSynced(page);
      untilInStep.push(performance.now() - start);
      await page.context().close();
      return time;
    },
    import: async () => {
      const page = await scene.newPage();
      const time = await new Goldsheet(page, shared.sheet.file).import();
      await page.context().close();
      return time;
    },
  });
  return { ...times, synced: median(untilInStep) };
}

export async function joining(scene: Scene, table: Table): Promise<void> {
  const small = await measure(scene, caseCount / 10);
  const large = await measure(scene, caseCount);
  const [work, tenth] = ['Joining, to the first rows', (caseCount / 10).toLocaleString('en')];
  const ours = large.join;
  table.compare({ work, ours, beside: 'importing', theirs: large.import, atMost: 2 });
  table.compare({ work, ours, beside: `at ${tenth} cases`, theirs: small.join, atMost: 12 });
  table.compare({
    work: `Joining ${tenth} cases`,
    ours: small.join,
    beside: 'importing',
    theirs: small.import,
    atMost: 2,
  });
  const synced = `${Math.round(large.synced).toLocaleString('en')} ms`;
  table.add('From the first rows to "Synced"', synced, '', '', '', '');
}
