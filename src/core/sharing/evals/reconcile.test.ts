import fc from 'fast-check';
import { afterAll, beforeEach, expect, test, vi } from 'vitest';
import * as Y from 'yjs';
import { keptAfterDeletionMs, type Eval, type Version } from '#core/evals/model';
import { Entries, mapIn } from './entries';
import { overwrittenIn } from './overwritten';
import { sharedIdOf } from './sheet-ids';
import { Browser, equals, hashOf, sheetWith } from './testing/browser';

beforeEach(() => {
  let seed = 17;
  vi.spyOn(Math, 'random').mockImplementation(
    () => (seed = (seed * 48271) % 2147483647) / 2147483647,
  );
  vi.setSystemTime(1000);
});
afterAll(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

const wait = (ms = 1) => vi.setSystemTime(Date.now() + ms);
const settleAll = (all: Browser[]) => [...all, ...all].forEach((each) => each.sync());

function team(size = 2) {
  const server = new Y.Doc();
  const all = ['a', 'b', 'c'].slice(0, size).map((id) => new Browser(id, server));
  all[0].promote(sheetWith('first'));
  settleAll(all);
  return { server, all, a: all[0], b: all[1], text: () => JSON.stringify(mapIn(server)) };
}

/** What a version asks, and of which server. */
const meaning = ({ models }: Eval, { source: { prompt } }: Version) =>
  `${prompt.messages[0].content} ${models[prompt.model].baseUrl}`;

function shown({ datasetId, evals, runs, snapshots }: Browser) {
  const byId = (list) =>
    Object.fromEntries(list.map(({ id, ...rest }) => [sharedIdOf(datasetId, id), rest]));
  const ofEval = (theEval: Eval) => {
    const { id, name, criteria, columnNames, deletedAt } = theEval;
    const versions = theEval.versions.map((each) => ({ ...each, source: meaning(theEval, each) }));
    return { id, name, criteria, columnNames, deletedAt, versions };
  };
  const kept = snapshots.filter(({ keptAt }) => keptAt);
  return {
    evals: byId(evals.map(ofEval)),
    runs: byId(
      runs.map(({ id, number, version, deletedAt }) => ({ id, number, version, deletedAt })),
    ),
    kept: byId(kept.map(({ hash, keptAt, ratedPages }) => ({ id: hash, keptAt, ratedPages }))),
  };
}

const note = (browser: Browser, notes: Partial<Version>, theEval = browser.theEval) =>
  browser.update(
    ({ versions: [first, ...rest] }) => ({ versions: [{ ...first, ...notes }, ...rest] }),
    theEval,
  );

const actions = {
  promote: (it, text) => it.promote(sheetWith(text)),
  revise(it, text, pick, theEval) {
    const column = pick % 5 ? 'q' : 'renamed';
    const criteria = [equals('one', column), equals(`c${pick % 3}`, column)];
    it.revise(sheetWith(text, 'xyz'[pick % 3], criteria, column), theEval);
  },
  rename: (it, name, _, theEval) => it.update(() => ({ name }), theEval),
  note: (it, result, _, theEval) => note(it, { result }, theEval),
  run: (it, _, __, theEval) =>
    it.run({ reportedSource: meaning(theEval, theEval.versions.at(-1)) }, theEval),
  toggleEval: (it, _, __, theEval) =>
    it.update(({ deletedAt }) => ({ deletedAt: deletedAt ? undefined : Date.now() }), theEval),
  toggleRun(it, _, pick) {
    const deletedAt = pick % 3 ? Date.now() : undefined;
    it.runs = it.runs.map((run, at) =>
      at === pick % it.runs.length ? { ...run, deletedAt } : run,
    );
  },
  keep: (it, _, pick) =>
    it.snapshot(
      hashOf(2),
      pick % 2
        ? { keptAt: Date.now(), ratedPages: [hashOf(7 + (pick % 3))] }
        : { keptAt: undefined, ratedPages: undefined },
    ),
  pull: (it) => it.pull(),
  exchange: (it) => it.exchange(),
  push: (it) => it.push(),
  sync: (it) => it.sync(),
  crash: (it) => it.crash(),
} satisfies Record<string, (it: Browser, text: string, pick: number, theEval: Eval) => void>;

test('members end with the same evals and runs, through partitions and crashes, and none is lost', () => {
  const names = [...Object.keys(actions), 'revise', 'run', 'exchange', 'sync'];
  const step = fc.tuple(fc.nat(2), fc.constantFrom(...names), fc.nat(999));
  const property = fc.property(fc.array(step, { maxLength: 40, size: 'max' }), (steps) => {
    const { all, text } = team(3);
    const [versions, modelNames] = [new Map<string, string>(), new Map<string, string>()];
    versions.set(all[0].theEval.versions[0].id, 'first http://a.test');
    for (const [at, [who, action, pick]] of steps.entries()) {
      const it = all[who];
      wait(pick % 2);
      actions[action](it, `text ${at}`, pick, it.evals[pick % it.evals.length]);
      for (const theEval of it.evals) {
        for (const each of theEval.versions)
          if (!versions.has(each.id)) versions.set(each.id, meaning(theEval, each));
        for (const [name, { baseUrl }] of Object.entries(theEval.models)) {
          const key = `${theEval.id} ${name}`;
          expect(baseUrl).toBe(modelNames.get(key) ?? baseUrl);
          modelNames.set(key, baseUrl);
        }
      }
    }
    settleAll(all);
    const settled = text();
    settleAll(all);
    expect(text()).toBe(settled);
    expect(settled).not.toContain('credential');

    const runCount = steps.filter(([, action]) => action === 'run').length;
    for (const it of all) {
      expect(shown(it)).toEqual(shown(all[0]));
      const found = it.evals.flatMap((theEval) => {
        const numbers = new Set(theEval.versions.map(({ number }) => number));
        expect(numbers.size).toBe(theEval.versions.length);
        return theEval.versions.map((each) => [each.id, meaning(theEval, each)] as const);
      });
      expect(new Map(found)).toEqual(versions);
      expect(new Set(it.runs.map(({ number }) => number)).size).toBe(runCount);
      for (const run of it.runs) {
        const theEval = it.evals.find(({ id }) => id === run.evalId);
        const version = theEval.versions.find(({ number }) => number === run.version);
        expect(meaning(theEval, version)).toBe(run.reportedSource);
      }
    }
  });
  fc.assert(property, { seed: 17, numRuns: 15 });
});

test('what was made offline is numbered after what the team has, and notes made apart are all kept', () => {
  const { a, b, all } = team();
  a.revise(sheetWith('of a'));
  a.run();
  note(a, { result: 'Mejor', decision: 'kept' });
  b.revise(sheetWith('of b', 'b'));
  b.run();
  b.run();
  b.update(() => ({ name: 'Renamed' }));
  note(b, { result: 'Más lento' });
  b.sync();
  wait();
  settleAll(all);
  for (const { theEval, runs } of all) {
    expect(theEval.name).toBe('Renamed');
    expect(theEval.versions.map((each) => meaning(theEval, each))).toEqual([
      'first http://a.test',
      'of b http://b.test',
      'of a http://a.test',
    ]);
    expect(theEval.versions[0]).toMatchObject({ result: 'Más lento\nMejor', decision: 'kept' });
    expect(runs.map(({ number, version }) => [number, version]).sort()).toEqual([
      [1, 2],
      [2, 2],
      [3, 3],
    ]);
  }
  expect(Object.values(a.theEval.models).map((each) => each.credential)).toEqual([
    'mine',
    undefined,
  ]);
});

test('what is erased stays away, unless a member brought it back or worked in it meanwhile', () => {
  const { a, b, all } = team(3);
  const late = all[2];
  a.run();
  settleAll(all);
  a.update(() => ({ deletedAt: Date.now() }));
  settleAll([a, b]);
  wait(keptAfterDeletionMs + 1);
  settleAll([a, late]);
  expect([a.evals, a.runs, late.evals, late.runs]).toEqual([[], [], [], []]);

  b.run();
  settleAll(all);
  expect(a.theEval.deletedAt).toBe(Date.now());
  expect(a.runs).toHaveLength(2);

  b.update(() => ({ deletedAt: undefined }));
  wait(keptAfterDeletionMs + 1);
  a.sync();
  expect(a.evals).toEqual([]);
  settleAll(all);
  expect([a.theEval.deletedAt, a.runs.length]).toEqual([undefined, 2]);
});

test('a key that was typed into a request or an address stays in its browser', () => {
  const { a, b, all, text } = team();
  const key = `sk-${'a1B2c3D4'.repeat(6)}`;
  const sheet = sheetWith('', `x.test/?key=${key}&`);
  a.revise(sheet);
  const request = { url: 'https://x.test', headers: { Authorization: `Bearer ${key}` } };
  a.revise({ ...sheet, settings: { name: '', outputSource: { kind: 'request' }, request } });
  settleAll(all);
  expect(text()).not.toContain(key);
  expect(a.theEval.versions[2].source.request).toEqual(request);
  expect(b.theEval.versions[2].source.reportedSource).toContain('not shared');
  expect(b.theEval.models[b.theEval.versions[1].source.prompt.model]).toBeUndefined();
});

test('what fails its schema is left out, and nothing that arrives names a credential', () => {
  const { server, a } = team();
  const put = (field, item, value) =>
    mapIn(server).set(
      JSON.stringify([field, a.theEval.id, item, 'w']),
      JSON.stringify({ by: 'b', time: 5000, value }),
    );
  const version = { number: 2, createdAt: 1, columnNames: {} };
  const { prompt, models } = sheetWith('', 'elsewhere').settings;
  const auth = { type: 'bearer', credential: 'mine' };
  const source = { prompt, request: { url: 'https://elsewhere.test', auth } };
  put('version', 'good', { ...version, source, model: models.m });
  put('version', 'bad', { ...version, source: { prompt: { model: 'm', messages: 7 } } });
  put('name', '', { not: 'text' });
  mapIn(server).set('junk', 1);
  a.sync();
  expect(a.theEval).toMatchObject({ name: 'Eval', versions: [{}, { id: 'good' }] });
  const [, { source: arrived }] = a.theEval.versions;
  expect(JSON.stringify([arrived, a.theEval.models[arrived.prompt.model]])).not.toContain('mine');
});

test('a member who may not edit writes nothing', () => {
  const { server, text } = team();
  const before = text();
  const viewer = new Browser('v', server, false);
  viewer.sync();
  viewer.update(() => ({ name: 'Mine' }));
  viewer.run();
  viewer.sync();
  expect([text(), viewer.theEval.name]).toEqual([before, 'Eval']);
});

test('whoever loses a name, a decision or a criterion is told, and nobody else', () => {
  const { all, a, b } = team();
  const edit = (browser: Browser, name: string, decision: Version['decision']) =>
    browser.update(({ versions, criteria }) => ({
      name,
      versions: versions.map((each) => ({ ...each, decision, result: name })),
      criteria: criteria.map((each) => ({ ...each, config: { ...each.config, name } })),
    }));
  const told = ({ setup, datasetId }: Browser) => overwrittenIn(new Entries(setup), datasetId);
  edit(a, 'Earlier', 'kept');
  a.sync();
  wait();
  edit(b, 'Later', 'discarded');
  settleAll([b, ...all]);
  expect(told(b)).toEqual([]);
  expect(told(a)).toMatchObject([
    { what: 'the name of “Later”', value: 'Earlier', lostTo: 'b' },
    { what: 'the decision on version 1 of “Later”', value: 'kept' },
    { what: 'the criterion “Later” of “Later”', value: expect.stringContaining('Earlier') },
  ]);
});
