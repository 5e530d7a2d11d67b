import { describe, expect, test } from 'vitest';
import { renameColumn } from '#core/commands/columns';
import { deleteCriterion, saveCriterion } from '#core/commands/criteria';
import { moveColumn, resizeColumn } from '#core/commands/layout';
import { editPrompt } from '#core/commands/prompt';
import { changeSetting } from '#core/commands/settings';
import {
  deleteColumn,
  deleteVariant,
  keepOutputs,
  saveQuestion,
} from '#core/commands/testing/at-once';
import { copyVariant } from '#core/commands/testing/copy-variant';
import { addVariant, makeMain } from '#core/commands/variants';
import { Problem } from '#core/model/problem';
import { variantsOf } from '#core/model/variants';
import { objectionToSuite } from '#core/suite/from-dataset';
import { newSuiteText } from './create';
import { patchSuite, withCasesFile } from './patch';
import { Linked } from './testing/linked';
import { files, styledSuites } from './testing/styled-suites';

const { airy, tight, anchored, json, bare } = styledSuites;
const variantNamed = (draft, name) => variantsOf(draft.settings).find((it) => it.name === name);
const inVariant = (name, command) => (draft) => draft.editIn(variantNamed(draft, name).id, command);
const criterion = (at, changes) => (draft) =>
  saveCriterion(draft, { ...draft.criteria[at].config, ...changes }, draft.criteria[at].id);
const setting = (field, value) => (draft) => changeSetting(draft, field, value);
const prompt = (changes) => (draft) => editPrompt(draft, () => changes);
const request = (changes) =>
  inVariant('2', (own) => changeSetting(own, 'request', { ...own.settings.request, ...changes }));
const rename = (from, to) => (draft) => renameColumn(draft, draft.columnNamed(from), to);
const exact = / {2}# \(Exact\) the strictest[^]*?false\n/.exec(airy)[0];

test.each([
  ['a threshold', airy, criterion(2, { threshold: 0.9 }), ['0.80', '0.9']],
  ['a threshold, to its default', airy, criterion(2, { threshold: 0.5 }), ['0.80', '0.5']],
  ['a name beside a comment', airy, setting('name', 'Help'), ['Support ', 'Help ']],
  [
    'a wrapped text',
    airy,
    setting('description', 'Questions that we asked in the spring.'),
    ['customers', 'we'],
  ],
  [
    'a quoted message',
    airy,
    prompt({ messages: [{ role: 'user', content: 'Q' }] }),
    ["- '{{ question }}'", "- 'Q'"],
  ],
  [
    'a body as data',
    airy,
    request({ body: '{"q":"{{ question }}","top":4}' }),
    ['top: 3', 'top: 4'],
  ],
  [
    'a new key',
    airy,
    criterion(0, { minPassRate: 1, ignoreAccents: false }),
    ['Año }\n    ignoreCase', 'Año }\n    minPassRate: 1\n    ignoreCase'],
  ],
  [
    'lines',
    airy,
    setting('guidelines', 'One\nTwo'),
    ['spring.\n', 'spring.\nguidelines: |-\n  One\n  Two\n'],
  ],
  ['a deletion', airy, (draft) => deleteCriterion(draft.criteria[0]), [`${exact}\n`, '']],
  [
    'a header that means another name',
    airy,
    rename('best_answer', 'Gold'),
    ['Best Answer', 'gold'],
  ],
  [
    'a block scalar, with CRLF',
    tight,
    setting('guidelines', 'Be fair.\n\nThen be slow.\n'),
    ['quick', 'slow'],
  ],
  [
    'an empty section',
    tight,
    setting('gate', { maxBroken: 1 }),
    ['gate:\r\n', 'gate:\r\n    maxBroken: 1\r\n'],
  ],
  ['JSON', json, criterion(1, { max: 6, min: 2 }), ['"max": 5', '"max": 6,\n\t\t\t"min": 2']],
  [
    'what a merge key brings',
    anchored,
    criterion(1, { minPassRate: 1 }),
    ['name: Brief\n', 'name: Brief\n    minPassRate: 1\n'],
  ],
  [
    'an anchor',
    anchored,
    criterion(0, { minPassRate: 1 }),
    ['0.9', '1'],
    ['name: Brief\n', 'name: Brief\n    minPassRate: 0.9\n'],
  ],
  [
    'an anchor with all its aliases',
    anchored,
    rename('best_answer', 'Gold'),
    ['Best Answer', 'gold'],
  ],
  [
    'an alias',
    anchored,
    criterion(3, { expected: { column: 'old' } }),
    ['*gold', '{ column: old }'],
  ],
  [
    'a first criterion',
    `${bare}criteria: [] # none yet\n`,
    (draft) => saveCriterion(draft, { type: 'json', name: 'Valid' }),
    [' [] # none yet', ' # none yet\n  - name: Valid\n    type: json'],
  ],
])('an edit changes only its own place: %s', (_, suite, edit, ...replaced) => {
  const expected = replaced.reduce((text, [from, to]) => text.replace(from, to), suite);
  expect(new Linked(suite, files).write(edit)).toEqual(new Map([['suite.yaml', expected]]));
});

test('what only the browser keeps changes nothing', () => {
  const changed = new Linked(airy, files).write(
    (draft) => resizeColumn(draft, draft.criteria[0].id, 300),
    (draft) =>
      changeSetting(draft, 'models', { main: { ...draft.settings.models.main, credential: 'c1' } }),
    (draft) => keepOutputs(draft, 'kept'),
    (draft) => addVariant(draft, 'empty'),
    (draft) => {
      const between = ['output', 'kept'].map((name) => variantNamed(draft, name).id);
      return saveQuestion(draft, { name: 'Better', about: 'pair', kind: 'preference', between });
    },
    rename('ano', 'AÑO'),
  );
  expect(changed.size).toBe(0);
});

test('a criterion and the main variant move with their comments', () => {
  const linked = new Linked(airy, files);
  linked.write(
    (draft) => moveColumn(draft, draft.criteria[0].id, draft.criteria[2].id, 'after'),
    inVariant('old', makeMain),
  );
  expect(linked.text).toContain(`# (Close)\n\n${exact}\nquestions:`);
  expect(linked.text).toContain(
    '# (old) from last year\noutput:\n  column: old # (old) recorded\n  empty: grade\noutputName: old\n',
  );
  expect(linked.text).toContain('variants:\n  # (output) what we ship\n  output:\n    prompt:\n');
  linked.write(inVariant('output', makeMain));
  expect(linked.text.split('criteria:')[0]).toBe(airy.split('criteria:')[0]);
});

test('the order of the file stays if the sheet has another', () => {
  const { texts, draft } = new Linked(airy, files);
  const before = { ...draft.content, criteria: draft.criteria.toReversed() };
  const after = { ...before, settings: { ...before.settings, name: 'Help' } };
  expect(patchSuite('suite.yaml', texts, before, after).get('suite.yaml')).toBe(
    airy.replace('Support ', 'Help '),
  );
});

test('an input that the cases settled stays unwritten', () => {
  const { texts, draft } = new Linked(airy, files);
  draft.apply(criterion(1, { input: 'ano' })(draft).assignments);
  const before = draft.content;
  draft.apply(criterion(1, { negate: true })(draft).assignments);
  const text = patchSuite('suite.yaml', texts, before, draft.content).get('suite.yaml');
  expect(text).toContain('negate: true');
  expect(text).not.toContain('input');
});

describe('a text in a file', () => {
  test('is rewritten there, with its line ends', () => {
    const changed = new Linked(airy, files).write(
      prompt({ system: 'New.\nBe brief.' }),
      criterion(1, { rubric: 'Is it kind?\nIs it\nlong?' }),
    );
    expect(Object.fromEntries(changed)).toEqual({
      'prompts/system.md': 'New.\nBe brief.\n',
      'rubric.md': '\uFEFFIs it kind?\r\nIs it\r\nlong?',
    });
  });

  test('stays there when it is cleared and typed again', () => {
    const linked = new Linked(airy, files);
    expect([...linked.write(prompt({ system: undefined }))]).toEqual([['prompts/system.md', '']]);
    expect([...linked.write(prompt({ system: 'Hi' }))]).toEqual([['prompts/system.md', 'Hi\n']]);
  });

  test('moves into the suite if another place still reads the file', () => {
    const linked = new Linked(airy.replace('rubric.md', 'prompts/system.md'), files);
    expect([...linked.write(criterion(1, { rubric: 'Kind?' })).keys()]).toEqual(['suite.yaml']);
    expect(linked.text).toContain('rubric: Kind?\n');
    expect(linked.text).toContain('system: { file: ./prompts/system.md }');
  });
});

const token = 'sk-proj-4fJ9aQ2mZx81LkP0vB7n';
const commanded = `${bare}output: { command: [python, app.py] }\n`;
const command = (...words) => setting('outputSource', { kind: 'command', command: words });

test.each([
  [
    airy,
    'Edit the source of “output” first. Choose a model for its prompt.',
    prompt({ model: '' }),
  ],
  [
    airy,
    'There is no column for {{ question }}.',
    (draft) => deleteColumn(draft, draft.columnNamed('question')),
  ],
  [
    airy,
    'Edit the criterion “Exact” first. There is no column "ano"',
    (draft) => deleteColumn(draft, draft.columnNamed('ano')),
  ],
  [airy, 'Edit the gate first. gate.maxDrop: Must be from 0 to 1', setting('gate', { maxDrop: 5 })],
  [
    airy,
    '“kept” has no source, so the suite’s gate',
    (draft) => keepOutputs(draft, 'kept'),
    inVariant('kept', makeMain),
  ],
  [
    airy,
    '“Kind” compares with “kept”, which has no source',
    (draft) => keepOutputs(draft, 'kept'),
    criterion(1, { type: 'pairwise', against: 'kept' }),
  ],
  [airy, 'cannot add or change a command. Edit it in suite.yaml', command('rm')],
  [commanded, 'cannot add or change a command', command('python', 'other.py')],
  [commanded, 'add a variant that holds it', setting('outputSource', undefined)],
  [commanded, 'cannot remove a command', (draft) => addVariant(draft, 'b'), deleteVariant],
])('an edit that the suite cannot hold says what to mend (%#)', (suite, message, ...edits) => {
  const write = () => new Linked(suite, files).write(...edits);
  expect(write).toThrow(message);
  expect(write).toThrow(Problem);
});

test('a command that the file has can be copied to a variant', () => {
  const linked = new Linked(commanded);
  linked.write((draft) => copyVariant(draft, 'again'));
  expect(linked.text).toMatch(/^variants:\n {2}again:\n {4}command:/m);
});

test.each([
  ['header “X-Team”', request({ headers: { 'X-Team': token } })],
  ['header “Authorization”', request({ headers: { Authorization: '9f8e7d6c5b4a3921' } })],
  ['parameter “key”', request({ query: { key: '9f8e7d6c5b4a3921' } })],
  ['URL', request({ url: 'https://example.com/ask?access_token=9f8e7d6c5b4a3921' })],
  ['body', request({ body: '{"api_key":"9f8e7d6c5b4a3921"}' })],
  [
    'address of the model “main”',
    setting('models', {
      main: { provider: 'azure', model: 'm', baseUrl: `https://example.com/${token}` },
    }),
  ],
])('neither a link nor For CI writes a secret in the %s', (place, edit) => {
  const linked = new Linked(airy, files);
  const objection = new RegExp(`^The ${place} .*holds a key or a token`);
  expect(() => linked.write(edit)).toThrow(objection);
  expect(() => newSuiteText(linked.draft.content, 'cases.jsonl')).toThrow(objection);
  expect(objectionToSuite(linked.draft.content)).toMatch(objection);
});

test('a secret that the file already has, or a variable, holds up no edit', () => {
  const linked = new Linked(airy.replace('top: 3', `token: ${token}`), files);
  linked.write(request({ headers: { Authorization: 'Bearer {{ old }}' } }));
  expect(linked.text).toContain('Bearer {{ old }}');
  expect(linked.text).toContain('secretEnv: APP_TOKEN');
});

const elsewhere = { provider: 'openai-compatible', model: 'm', baseUrl: 'https://other.example' };
test.each([
  ['APP_TOKEN', request({ url: 'https://other.example/ask' })],
  ['DEPLOY_KEY', request({ auth: { type: 'bearer', secretEnv: 'DEPLOY_KEY' } })],
  ['TEAM_KEY', setting('models', { main: { ...elsewhere, apiKeyEnv: 'TEAM_KEY' } })],
])('%s is not sent to a host that the suite does not send it to', (variable, edit) => {
  expect(() => new Linked(airy, files).write(edit)).toThrow(`cannot have ${variable} sent to`);
});

test.each(['\\', '?', '#'])('a variable is named for the real host, also before %s@', (end) => {
  const linked = new Linked(airy, files);
  const url = `https://other.example${end}@ours.example/`;
  linked.write(request({ url, auth: { type: 'bearer' } }));
  expect(linked.text).toContain('secretEnv: GOLDSHEET_KEY_OTHER_EXAMPLE ');
});

test('another file of cases needs no import settings', () => {
  const text = 'version: 1\r\ncases: "a.xlsx" # ours\r\nimport:\r\n  sheet: 2\r\n\r\nname: A';
  expect(withCasesFile(text, 'a.jsonl')).toBe(
    'version: 1\r\ncases: "a.jsonl" # ours\r\n\r\nname: A',
  );
});

describe('a new suite', () => {
  test.each(Object.entries(styledSuites))('means what the %s one does', (_, suite) => {
    const text = newSuiteText(new Linked(suite, files).draft.content, 'cases.jsonl');
    expect(newSuiteText(new Linked(text).draft.content, 'cases.jsonl')).toBe(text);
    for (const [name] of suite.matchAll(/Exact|Tone/g)) expect(text).toContain(name);
  });

  test('leaves a command out, and says where to add it', () => {
    const text = newSuiteText(new Linked(commanded).draft.content, 'cases.jsonl');
    expect(text).not.toContain('app.py');
    expect(text).toContain('# output: { command: [program, argument] }');
    expect(new Linked(text).draft.settings.outputSource).toBeUndefined();
  });
});
