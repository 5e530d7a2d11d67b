import { setImmediate } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { openRunner } from '#core/grading/runner';
import { noNetwork } from '#core/services/services';
import { Collector } from './collector';
import { run } from './engine';

const config = { name: 'Right', type: 'equals', expected: { column: 'gold' } };
const gold = { id: 'gold', order: 'a0', name: 'gold' };
const answering = (text, at) => ({ id: `c${at}`, cells: { gold: 'Lima' }, output: { text } });

/** Hands each verdict over alone, as a watchdog does when cases are slow. */
async function gradeLocal({ config, columns, cases, onVerdicts }) {
  const grade = await openRunner(config, columns);
  for (const { output, cells } of cases) onVerdicts([await grade(output, cells)]);
}

async function statusesOf(outputs, columns, http?) {
  const cases = outputs.map(answering);
  const sink = new Collector([{ config, columns }], { columns });
  const { signal } = new AbortController();
  await run(
    { cases: () => cases, source: { columns }, toGrade: (batch) => sink.toGrade(batch) },
    { services: { ...noNetwork(1), http }, gradeLocal, sink, signal },
  );
  return sink.results(cases).map(({ verdicts }) => verdicts[0].status);
}

test('verdicts that arrive in many slices each reach their own case', async () => {
  const statuses = await statusesOf(['Lima', 'Quito', 'Lima', 'Quito'], [gold]);
  expect(statuses).toEqual(['pass', 'fail', 'pass', 'fail']);
});

test('a criterion reads what a dynamic column fetched, not the cell that it had', async () => {
  const request = { method: 'GET', url: 'http://127.0.0.1/gold' };
  const columns = [{ ...gold, retrieval: { request, dynamic: true } }];
  const http = async () => ({ text: 'Quito', latencyMs: 1 });
  expect(await statusesOf(['Lima', 'Quito'], columns, http)).toEqual(['fail', 'pass']);
});

/** Five batches on a watchdog whose tasks end when the test says so. */
function runAhead() {
  const cases = Array.from({ length: 20_000 }, (_, at) => answering('Lima', at));
  const tasks = [];
  const ended = [];
  const running = run(
    { cases: () => cases, toGrade: (batch) => [{ config, columns: [gold], cases: batch }] },
    {
      services: noNetwork(1),
      gradeLocal: () => new Promise((resolve, reject) => tasks.push({ resolve, reject })),
      batchesAhead: 2,
      sink: { verdicts() {}, endBatch: ([{ id }]) => ended.push(id) },
      signal: new AbortController().signal,
    },
  );
  return { tasks, ended, running };
}

test('a few batches are given ahead, and they end in their order', async () => {
  const { tasks, ended, running } = runAhead();
  await setImmediate();
  tasks[1].resolve();
  await setImmediate();
  expect([tasks.length, ended]).toEqual([3, []]);
  tasks[0].resolve();
  await setImmediate();
  expect([tasks.length, ended]).toEqual([5, ['c0', 'c4000']]);
  for (const { resolve } of tasks) resolve();
  expect(await running).toBeUndefined();
  expect(ended).toHaveLength(5);
});

test('a watchdog that fails every batch under way fails the run once', async () => {
  const { tasks, ended, running } = runAhead();
  await setImmediate();
  for (const { reject } of tasks) reject(new Error('No worker.'));
  await expect(running).rejects.toThrow('No worker.');
  expect(ended).toEqual([]);
});
