import { describe, expect, test } from 'vitest';
import { draftOf } from '#core/coverage/testing/draft';
import { Draft } from '#core/model/draft';
import { describeOrigins } from '#core/prompt/tally';
import { reconnected } from '#core/services/connections';
import { suiteFromDataset } from '#core/suite/from-dataset';
import { openSuite } from '#core/suite/open';
import { assignSetup, carriedOver, isEdited } from './next-version';
import { runFromReport } from './report-run';
import { latestVersion, newEval, revised, setupFor } from './versions';

const provider = 'openai-compatible' as const;
const [a, b] = ['a', 'b'].map((id) => ({ id, name: id, provider, baseUrl: `http://${id}.test` }));
const on = ({ id, baseUrl }) => ({ m: { provider, model: 'm', baseUrl, credential: id } });
const criterion = (id, rule = {}) => ({
  id,
  order: 'a0',
  config: { name: id, type: 'equals', expected: { column: 'q' }, ...rule },
});

function sheet({ server = a, text = '{{ q }}', criteria = [criterion('one')], column = 'q' } = {}) {
  const prompt = { model: 'm', messages: [{ role: 'user', content: text }] };
  return {
    settings: { name: '', outputSource: { kind: 'prompt' }, prompt, models: on(server) },
    columns: [{ id: 'q', order: 'a0', name: column }],
    criteria,
  };
}

const called = ({ settings }, model = settings.prompt.model) => settings.models[model];
const textOf = ({ settings }) => settings.prompt.messages[0].content;

describe('a version’s models', () => {
  test('stay its own when the dataset gives their name to another server', () => {
    const theEval = newEval('d', 'E', sheet());
    const dataset = sheet({ server: b });
    expect(called(setupFor(theEval, latestVersion(theEval), dataset))).toEqual(on(a).m);

    const next = revised(theEval, dataset, [a, b]);
    const specs = next.versions.map((version) => called(setupFor(next, version, dataset)));
    expect(specs).toEqual([on(a).m, on(b).m]);
    expect(revised(next, dataset, [a, b])).toEqual(next);
  });

  test('are kept apart from a judge of the same name', () => {
    const judge = {
      id: 'j',
      order: 'a0',
      config: { name: 'J', type: 'judge', rubric: '', model: 'm' },
    };
    const next = revised(newEval('d', 'E', sheet()), sheet({ server: b, criteria: [judge] }), [
      a,
      b,
    ]);
    const first = setupFor(next, next.versions[0], sheet());
    expect([called(first), called(first, first.criteria[0].config.model)]).toEqual([
      on(a).m,
      on(b).m,
    ]);
  });

  test('follow an edited or a mended connection, and make no new version', () => {
    const theEval = newEval('d', 'E', sheet());
    for (const server of [
      { ...a, baseUrl: b.baseUrl },
      { ...a, id: 'added' },
    ]) {
      const next = revised(theEval, sheet({ server }), [server]);
      expect(next).toMatchObject({ versions: theEval.versions, models: on(server) });
      // The dataset itself is still as it was.
      expect(revised(next, sheet(), [server])).toEqual(next);
    }
  });

  test('take a price that was corrected in the dataset', () => {
    const priced = (price) => {
      const setup = sheet();
      return { ...setup, settings: { ...setup.settings, models: { m: { ...on(a).m, price } } } };
    };
    const [wrong, right] = [10, 1].map((input) => ({ input, output: 2 }));
    const theEval = newEval('d', 'E', priced(wrong));
    const priceOver = (dataset) => called(setupFor(theEval, latestVersion(theEval), dataset)).price;
    expect([priceOver(priced(right)), priceOver(sheet())]).toEqual([right, wrong]);
  });

  test('take no connection that the user has not chosen for their address', () => {
    const models = on(a);
    expect(reconnected(models, [on(b)], [{ ...a, id: 'unchosen' }, b])).toBe(models);
  });
});

describe('an unfinished version', () => {
  const opened = sheet({
    criteria: ['kept', 'edited', 'deleted', 'dropped'].map((id) => criterion(id)),
  });

  test('is carried over to the eval as it has become', () => {
    const edited = sheet({
      text: 'Say {{ q }}',
      criteria: [
        criterion('kept'),
        criterion('edited', { negate: true }),
        criterion('dropped'),
        criterion('mine', { name: 'new' }),
      ],
    });
    const expected = { column: 'question' };
    const present = sheet({
      server: b,
      column: 'question',
      criteria: [
        criterion('kept', { expected, ignoreCase: true }),
        ...['edited', 'deleted', 'new'].map((id) => criterion(id, { expected })),
      ],
    });
    const setup = carriedOver({ opened, edited }, present, [a, b]);
    expect([textOf(setup), called(setup)]).toEqual(['Say {{ question }}', on(a).m]);
    expect(setup.criteria).toEqual([
      criterion('edited', { expected, negate: true }),
      criterion('kept', { expected, ignoreCase: true }),
      criterion('mine', { expected, name: 'new (2)' }),
      criterion('new', { expected }),
    ]);

    const draft = new Draft({ ...edited, columns: present.columns, cases: [] });
    draft.apply(assignSetup(setup, edited.criteria));
    expect(draft.content).toEqual({ ...setup, cases: [] });
  });

  test('leaves a newer source alone unless its own was edited', () => {
    const edited = { ...opened, criteria: opened.criteria.map((each) => ({ ...each, width: 90 })) };
    expect(isEdited({ opened, edited })).toBe(false);
    expect(isEdited({ opened, edited: sheet() })).toBe(true);
    expect(textOf(carriedOver({ opened, edited }, sheet({ text: 'Newer' }), [a]))).toBe('Newer');
  });
});

test('a suite’s gate, timeout and repeats reach an eval’s sheets, and are written out again', async () => {
  const rules = { gate: { minPassRate: 0.577, errors: 'fail' }, timeoutSeconds: 0.5, repeat: 4 };
  const suite = {
    version: 1,
    cases: 'c.csv',
    output: { column: 'a' },
    criteria: [criterion('one').config],
    ...rules,
  };
  const files = Object.entries({ 'suite.json': JSON.stringify(suite), 'c.csv': 'q,a\nsol,luz\n' });
  const { content } = await openSuite(
    files.map(([name, text]) => ({ name, bytes: new TextEncoder().encode(text) })),
    {},
  );
  const theEval = newEval('d', 'E', content);
  const setup = setupFor(theEval, latestVersion(theEval), content);
  expect(suiteFromDataset({ ...setup, cases: content.cases }).definition).toMatchObject(rules);
});

test.each([
  [{ source: 'command' }, undefined, 'from a command'],
  [{ source: 'prompt' }, 'small-1', 'from a prompt (small-1)'],
  [{}, undefined, 'from the report'],
  [{ outputColumn: 'elsewhere' }, undefined, 'from the column elsewhere'],
  [{ outputColumn: 'q' }, undefined, 'from q'],
])('an imported run of %o says where its outputs are from', (fields, model, words) => {
  const { content } = draftOf(['q', 'answer'], [{ q: 'Perú', answer: 'Lima' }], [{}]);
  const outputSource = { kind: 'column', column: content.columns[1].id };
  const made = { text: 'Cuzco', model };
  const report = {
    ...fields,
    criteria: [{ name: content.criteria[0].config.name }],
    cases: [{ id: content.cases[0].id, output: 'Cuzco', made, verdicts: [{ status: 'fail' }] }],
  };
  const run = runFromReport(
    report,
    { ...content, settings: { name: '', outputSource } },
    content.cases,
  );
  expect(describeOrigins(new Draft(run.content))).toBe(`1 of 1 · ${words}`);
});
