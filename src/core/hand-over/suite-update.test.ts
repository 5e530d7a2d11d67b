import { strToU8 } from 'fflate';
import { expect, test } from 'vitest';
import { writeCells } from '#core/commands/cells';
import { sharedContent } from '#core/merge/shared';
import { Draft } from '#core/model/draft';
import { fingerprint } from '#core/model/fingerprint';
import { openSuite } from '#core/suite/open';
import { noAncestor, planUpdate, readSuite, suiteFilesAmong } from './suite-update';

const suite = `version: 1
name: Capitals
cases: cases.csv
output: { column: answer }
criteria: [{ name: Right, type: equals, expected: { column: gold } }]
`;
const given = (texts: Record<string, string>) =>
  Object.entries(texts).map(([name, text]) => ({ name: `evals/${name}`, bytes: strToU8(text) }));
const withCases = (cases: string) => given({ 'suite.yaml': suite, 'cases.csv': cases });
const opened = async (files) => new Draft((await openSuite(files, {})).content);
const column = (draft, name) => draft.cases.map(({ cells }) => cells[draft.columnNamed(name).id]);

async function update(files, base, sheet, choices?) {
  const plan = planUpdate(
    await readSuite(suiteFilesAmong(files), base, sheet),
    base,
    sheet,
    choices,
  );
  sheet.apply(plan.assignments);
  return plan;
}

function type(draft, at, name, text) {
  const write = { id: draft.caseIds[at], column: draft.columnNamed(name).id, text };
  draft.apply(writeCells(draft, [write]).assignments);
}

test('with no ancestor nothing is deleted, and a difference waits for a choice', async () => {
  const sheet = await opened(withCases('id,gold,answer\n1,Lima,Lima\n2,Oslo,Oslo\n4,Rome,Rome'));
  const files = withCases('id,gold,answer\n1,Cusco,Lima\n3,Bern,Bern\n4,,Rome');
  const { conflicts } = await update(files, noAncestor(), sheet);
  expect(conflicts).toMatchObject([{ sheet: 'Lima', disk: 'Cusco' }]);
  expect(column(sheet, 'gold').sort()).toEqual(['Bern', 'Lima', 'Oslo', 'Rome']);
});

test('cases with no id take the ids that the command gives them, and keep the sheet’s edits', async () => {
  const rows = (gold) =>
    `question,gold,answer\nCapital of Peru?,${gold},Lima\nCapital of Norway?,Oslo,Oslo`;
  const sheet = await opened(withCases(rows('Cusco')));
  const base = new Draft(sharedContent(sheet.content));
  type(sheet, 1, 'gold', 'Bergen');
  const files = withCases(rows('Lima'));
  const { ancestor, renamedCount } = await update(files, base, sheet);
  expect(renamedCount).toBe(1);
  expect(sheet.caseIds).toEqual((await opened(files)).caseIds);
  expect(column(sheet, 'gold')).toEqual(['Lima', 'Bergen']);
  expect((await update(files, new Draft(ancestor), sheet)).assignments).toEqual([]);
});

test('the answers folder comes in, and a zip without it takes nothing back', async () => {
  const start = withCases('case_id,gold,answer\nc1,Lima,Lima');
  const sheet = await opened(start);
  const line = { case: 'c1', answer: 'good', rater: 'r1', judged: fingerprint('Lima') };
  const files = [...start, ...given({ 'answers/r1.jsonl': JSON.stringify(line) })];
  const { ancestor, groups } = await update(files, new Draft(sharedContent(sheet.content)), sheet);
  expect(groups).toMatchObject([{ heading: 'Ratings and answers', count: 1 }]);
  await update(start, new Draft(ancestor), sheet);
  expect(sheet.case('c1').ratings).toMatchObject({ r1: { value: 'good' } });
});

test('of a chosen folder it reads only the suite’s own files', () => {
  const stranger = {
    name: 'evals/node_modules/x/suite.yaml',
    get bytes(): Uint8Array {
      throw new Error('It was read.');
    },
  };
  const files = [...withCases('gold,answer\na,a'), ...given({ 'baseline.json': '{}' }), stranger];
  const found = suiteFilesAmong(files);
  expect([...found.files.keys()]).toEqual(['suite.yaml', 'cases.csv']);
  expect(found.hasBaseline).toBe(true);
  expect(() => suiteFilesAmong(given({ 'suite.yaml': suite }))).toThrow(
    'The suite needs cases.csv',
  );
});
