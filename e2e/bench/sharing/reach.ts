import { expect, type Page } from '@playwright/test';
import { setTimeout } from 'node:timers/promises';
import { fingerprint } from '../../../src/core/model/fingerprint';
import type { Case } from '../../../src/core/model/dataset';
import { casePages } from '../../../src/core/sharing/documents';
import { stateOf } from '../../../src/core/sharing/link/presence';
import {
  dataVersion,
  pathKey,
  SharedDocument,
} from '../../../src/core/sharing/format/shared-document';
import { Client, page as pageOfCases, setup, type Seat } from '../../../src/team/testing/clients';
import { cell, pressAll } from '../../testing/sheet';
import type { Table } from '../harness/table';
import { percentile } from '../harness/timing';
import { untilSynced, type Scene, type Shared } from './scene';

const [clientCount, seconds] = [20, 40];
const columns = ['question', 'context'];

type Act = (second: number) => Promise<void> | void;
interface Times {
  readonly entered: number[];
  /** By the cell's text. */
  readonly painted: Record<string, number>;
}

/** In the page. Both pages read one clock, the machine's. */
function recordTimes(watched: Element): void {
  const times: Times = { entered: [], painted: {} };
  Object.assign(window, { times });
  const onKey = ({ key, timeStamp }: KeyboardEvent) =>
    key === 'Enter' && times.entered.push(Date.now() - (performance.now() - timeStamp));
  addEventListener('keydown', onKey, true);
  new MutationObserver(() => {
    const text = watched.textContent;
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => (times.painted[text] ??= Date.now());
    requestAnimationFrame(() => port2.postMessage(0));
  }).observe(watched, { subtree: true, childList: true, characterData: true });
}

const textAt = (second: number): string => String(100 + second);

async function typist(page: Page, own: string, watched: string): Promise<Act> {
  await cell(page, 1, own).click();
  await cell(page, 1, watched).evaluate(recordTimes);
  return async (second) => {
    await page.keyboard.type(textAt(second));
    await pressAll(page, 'Enter');
    await setTimeout(400);
    await pressAll(page, 'ArrowUp');
  };
}

/** Writes what a page would, but holds only one page of cases, so that 18 fit in one process. */
async function editorInNode(
  scene: Scene,
  shared: Shared,
  at: number,
  clients: Client[],
): Promise<Act> {
  const { membership, ...access } = await scene.joinInNode(shared);
  const { dataset, member } = membership;
  const client = new Client({ ...access, dataVersion, dataset: dataset.id } as Seat);
  clients.push(client);
  const [setupDocument, cases, answers] = [0, 1, 2].map(() => new SharedDocument(() => undefined));
  const { awareness } = await client.open(setup, setupDocument.doc);
  await client.open(pageOfCases(at % casePages), cases.doc);
  await client.open({ kind: 'answers', member: member.id }, answers.doc);
  const [column, ofOutputs] = [...setupDocument.ids('column')].slice(3);
  const ids = [...cases.ids('case')].slice(-seconds * (1 + Math.floor(at / casePages)));
  return (second) => {
    const item = { kind: 'case', id: ids[second] } as const;
    const entries = cases.entries(item)!;
    const stamp = { change: `${at} ${second}`, by: member.id, time: Date.now() };
    if (at % 2 === 0) {
      const path = ['cells', column];
      const rivals = entries.get(pathKey(path));
      cases.write([{ ...item, path, value: stamp.change, rivals, replaces: rivals }], stamp);
    } else {
      const judged = fingerprint((entries.get('')![0].value as Case).cells[ofOutputs]);
      const value = { value: 'good', judged, time: stamp.time, raterName: member.name };
      answers.write([{ ...item, path: ['ratings', member.rater], value }], stamp);
    }
    const whereabouts = { cell: { row: item.id, column } };
    awareness!.setLocalState(stateOf(member.id, new Map([[member.id, whereabouts]])));
  };
}

export async function reach(scene: Scene, table: Table): Promise<void> {
  const shared = await scene.withOutputs();
  const pages = [scene.page, (await scene.join(shared)).page];
  const clients: Client[] = [];
  try {
    const acts: Act[] = [];
    while (acts.length < clientCount - pages.length)
      acts.push(await editorInNode(scene, shared, acts.length, clients));
    for (const [at, page] of pages.entries()) {
      await page.bringToFront();
      await untilSynced(page);
      acts.splice((at * clientCount) / 2, 0, await typist(page, columns[at], columns[1 - at]));
    }
    const start = performance.now();
    await Promise.all(
      acts.map(async (act, at) => {
        for (let second = 0; second < seconds; second++) {
          const due = start + 1000 * (second + at / clientCount);
          await setTimeout(Math.max(0, due - performance.now()));
          await act(second);
        }
      }),
    );
    for (const [at, page] of pages.entries())
      await expect(cell(page, 1, columns[1 - at])).toHaveText(textAt(seconds - 1));
    await setTimeout(500);
    expect(clients.flatMap(({ refusals }) => refusals)).toEqual([]);
  } finally {
    for (const client of clients) client.close();
  }
  const times = await Promise.all(pages.map((page) => page.evaluate<Times>('window.times')));
  await pages[1].context().close();
  const delays = times.flatMap(({ entered }, at) =>
    entered.map((time, second) => {
      // An edit that was never painted counts until a later one was.
      const since = entered
        .slice(second)
        .map((_, step) => times[1 - at].painted[textAt(second + step)]);
      return since.find(Boolean)! - time;
    }),
  );
  expect(delays.filter(Number.isFinite)).toHaveLength(pages.length * seconds);
  const work = 'An edit reaches another page, p95';
  table.compare({
    work,
    ours: percentile(delays, 0.95),
    beside: 'the target',
    theirs: 250,
    atMost: 1,
  });
  table.add(
    'The median of those edits',
    `${Math.round(percentile(delays, 0.5))} ms`,
    '',
    '',
    '',
    '',
  );
}
