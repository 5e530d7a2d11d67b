import { expect, test } from 'vitest';
import { parseSuite } from '#core/suite/parse';
import { parseLinkedSuite } from './parse';

const bare = 'version: 1\ncases: cases.csv\n';
const conflict = '<<<<<<< HEAD\nname: A\n=======\nname: B\n>>>>>>> other\n';
const prompted = `${bare}models: { m: { provider: openai, model: m } }
output: { prompt: { model: m, messages: [{ file: p.md }] } }
criteria: [{ name: Valid, type: json }]
`;

test.each([
  [bare, /output is missing[^]*criteria is missing/],
  [`${bare}output: { column: a }\ncriteria: []\n`, 'line 4: criteria: Add at least one criterion'],
  [`${bare}output:\ncriteria:\n`, 'line 3: output'],
])('a link takes a suite that is not ready to run, and eval does not (%#)', (text, message) => {
  expect(parseLinkedSuite(text, 'suite.yaml').suite.criteria).toEqual([]);
  expect(() => parseSuite(text, 'suite.yaml')).toThrow(message);
});

test('a git conflict is named with its file and line', () => {
  expect(() => parseSuite(bare + conflict, 'suite.yaml')).toThrow(
    'suite.yaml, line 3: A git conflict',
  );
  expect(() => parseLinkedSuite(prompted, 'suite.yaml', () => `Hi\n${conflict}`)).toThrow(
    'p.md, line 2: A git conflict',
  );
});

test('a prompt may ask for edits in a form that looks like a conflict', () => {
  const text = 'Title\n=======\n<<<<<<< SEARCH\nold\n=======\nnew\n>>>>>>> REPLACE';
  const { output } = parseLinkedSuite(prompted, 'suite.yaml', () => text).suite;
  expect(output.prompt.messages[0].content).toBe(text);
});
