import fc from 'fast-check';
import { expect, test } from 'vitest';
import { addCases, deleteCases } from '#core/commands/cases';
import { writeCells } from '#core/commands/cells';
import { markCases } from '#core/commands/testing/at-once';
import type { Edit } from '#core/model/change';
import { Draft } from '#core/model/draft';
import type { FolderServer } from './protocol';
import { CommitComparison, readCommitted } from './since-commit';

const suite = (prompt: string) => `version: 1
cases: cases.csv
models: { local: { provider: openai-compatible, baseUrl: "http://127.0.0.1:9/v1", model: small } }
output: { prompt: { model: local, messages: [${prompt}] } }
criteria: [{ name: Right, type: equals, expected: { column: gold } }]
`;
const files = {
  'suite.yaml': suite('"{{ q }}"'),
  'cases.csv': 'q,gold\nPeru?,Lima\n日本?,東京\nChile?,Santiago\n',
};

function read(committed: Record<string, string>, commit: string | undefined = 'abc') {
  const bytesIn = (texts) => async (_, path) =>
    texts[path] && new TextEncoder().encode(texts[path]);
  const server = { read: bytesIn(files), readCommitted: bytesIn(committed) } as FolderServer;
  const versions = { 'suite.yaml': '1', 'cases.csv': '1' };
  return readCommitted(server, '/evals/suite.yaml', {
    commit: commit || undefined,
    versions,
    allowsCommands: false,
  });
}

async function opened() {
  const committed = (await read(files))!;
  return () => {
    const { content } = committed;
    const sheet = new Draft({
      ...content,
      cases: content.cases.map((each, at) => ({ ...each, id: `s${at}` })),
    });
    const comparison = new CommitComparison(committed, sheet);
    const edit = <Made extends Edit>(made: Made) => (
      comparison.follow(sheet.apply(made.assignments)),
      made
    );
    const [q, gold] = sheet.columns.map(({ id }) => id) as [string, string];
    return { sheet, comparison, edit, q, gold };
  };
}

test('there is nothing to compare with outside git, or before the suite is committed', async () => {
  expect(await read(files, '')).toBeUndefined();
  expect(await read({})).toBeUndefined();
  expect(await read({ 'suite.yaml': files['suite.yaml'] })).toBeUndefined();
});

test('the committed cases are read although the suite then named a file that it no longer does', async () => {
  const committed = await read({
    'suite.yaml': suite('{ file: old.txt }'),
    'cases.csv': 'q,gold\nPeru?,Lima\n',
  });
  expect(committed?.content.cases).toHaveLength(1);
});

test('a deleted case that comes back under another id is no change', async () => {
  const { sheet, comparison, edit } = (await opened())();
  const { cells } = sheet.case('s2')!;
  edit(deleteCases(sheet, ['s2']));
  expect(comparison.since).toEqual({ marks: new Map(), deleted: 1 });
  edit(addCases(sheet, [{ cells }]));
  expect(comparison.since).toEqual({ marks: new Map(), deleted: 0 });
});

test('the marks follow any edits, and an edit that is taken back leaves none', async () => {
  const open = await opened();
  const step = fc.tuple(
    fc.constantFrom('edit', 'restore', 'hold', 'release', 'blank', 'add', 'delete'),
    fc.nat(2),
  );
  const property = fc.property(fc.array(step), (steps) => {
    const { sheet, comparison, edit, q, gold } = open();
    const first = new Map(sheet.cases.map((each) => [each.id, each.cells]));
    // Without ids, a case that is added beside a deleted one may be taken for it.
    const kinds = steps.map(([kind]) => kind);
    const unwanted = kinds.indexOf('add') < kinds.indexOf('delete') ? 'add' : 'delete';
    for (const [kind, at] of steps.filter(([kind]) => kind !== unwanted)) {
      const id = `s${at}`;
      if (kind === 'add' || kind === 'blank')
        edit(addCases(sheet, [{ cells: kind === 'add' ? { [q]: 'Kenya?' } : {} }]));
      else if (kind === 'delete') edit(deleteCases(sheet, [id]));
      else if (kind === 'hold' || kind === 'release')
        edit(markCases(sheet, [id], 'holdout', kind === 'hold'));
      else if (sheet.case(id))
        edit(
          writeCells(sheet, [
            { id, column: gold, text: kind === 'edit' ? 'x' : first.get(id)![gold]! },
          ]),
        );
    }
    const marks = sheet.cases.flatMap(({ id, cells, holdout }) => {
      if (!first.has(id)) return cells[q] ? [[id, 'new'] as const] : [];
      return holdout || cells[gold] === 'x' ? [[id, 'edited'] as const] : [];
    });
    const deleted = [...first.keys()].filter((id) => !sheet.case(id)).length;
    expect(comparison.since).toEqual({ marks: new Map<string, string>(marks), deleted });
    expect(comparison.cellsOf('s1')).toEqual(first.get('s1'));
  });
  fc.assert(property, { seed: 16, numRuns: 100 });
});
