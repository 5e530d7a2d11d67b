import fc from 'fast-check';
import { expect, test } from 'vitest';
import { renameColumn } from '#core/commands/columns';
import { deleteCriterion, saveCriterion } from '#core/commands/criteria';
import { moveColumn, resizeColumn } from '#core/commands/layout';
import { copyColumnToOutputs } from '#core/commands/outputs';
import { editPrompt, setRetrieval } from '#core/commands/prompt';
import { changeSetting } from '#core/commands/settings';
import {
  deleteQuestion,
  deleteVariant,
  keepOutputs,
  saveQuestion,
} from '#core/commands/testing/at-once';
import { copyVariant } from '#core/commands/testing/copy-variant';
import { makeMain, renameVariant } from '#core/commands/variants';
import { sharedSetup } from '#core/merge/shared-setup';
import { joinEdits } from '#core/model/change';
import { Draft } from '#core/model/draft';
import { orderBetween } from '#core/model/lists/order';
import { Problem } from '#core/model/problem';
import { questionsOf } from '#core/model/labels/questions';
import { mainVariant, settingsIn, variantsOf } from '#core/model/variants';
import { patchSuite } from './patch';
import { Linked, readSetup } from './testing/linked';
import { files, styledSuites } from './testing/styled-suites';

const names = ['Año 2', '007', 'a: b', '日本語', 'null', "it's #1", '- x', '*a', '1', '[x], y'];
const texts = [
  ...names,
  'Two\nlines',
  'Ends\n',
  'Ends twice\n\n',
  '  indented\nnext',
  'a\r\nb',
  '# no\n\n\tcomment ',
  '{{ question }}',
  '"quoted"',
  'Questions that people asked in the spring.',
];
const pick = (list, n) => list[n % list.length];
const inVariant = (command) => (draft, n, m) =>
  draft.editIn(pick(variantsOf(draft.settings), n).id, (own) => command(own, m, n));
const editCriterion = (changes) => (draft, n, m) => {
  const { id, config } = pick(draft.criteria, n) ?? {};
  return config && saveCriterion(draft, { ...config, ...changes(config, m, draft) }, id);
};
const editQuestion = (changes) => (draft, n, m) => {
  const question = pick(questionsOf(draft.settings), n);
  return question && saveQuestion(draft, { ...question, ...changes(question, m) }, question.id);
};
const stored = (draft) => draft.columns.filter(({ retrieval }) => !retrieval);
const withModel = (draft, edit) => {
  const models = {
    main: { provider: 'openai', model: 'new', credential: 'c1' },
    ...draft.settings.models,
  };
  return joinEdits('', [changeSetting(draft, 'models', models), edit]);
};

const commands = {
  setting: (draft, n, m) =>
    changeSetting(draft, pick(['name', 'description', 'guidelines'], n), pick(texts, m)),
  clear: (draft, n) =>
    changeSetting(draft, pick(['description', 'guidelines', 'gate'], n), undefined),
  gate: (draft, n, m) =>
    changeSetting(draft, 'gate', {
      ...draft.settings.gate,
      [pick(['minPassRate', 'maxDrop'], n)]: m / 100,
    }),
  model: (draft, n) =>
    changeSetting(draft, 'models', {
      ...draft.settings.models,
      main: pick(
        [
          { provider: 'google', model: 'g' },
          { provider: 'openai-compatible', baseUrl: 'https://example.com/v1', model: '1.5' },
        ],
        n,
      ),
    }),
  addCriterion: (draft, n, m) =>
    withModel(
      draft,
      saveCriterion(draft, {
        name: pick(names, n),
        ...pick(
          [
            { type: 'judge', model: 'main', rubric: pick(texts, n + m) },
            { type: 'equals', expected: { value: pick(texts, n + m) }, ignoreCase: false },
            {
              type: 'json',
              schema: { type: 'object', properties: { b: {}, a: { enum: [1, null] } } },
            },
          ],
          m,
        ),
      }),
    ),
  renameCriterion: editCriterion((_, m) => ({ name: pick(names, m) })),
  limit: editCriterion((_, m) => ({
    minPassRate: m % 3 ? m / 100 : undefined,
    negate: m % 2 === 0,
  })),
  rule: editCriterion((config, m, draft) => ({
    ...('rubric' in config && { rubric: pick(texts, m) }),
    ...('expected' in config && {
      expected: pick(
        [
          { value: pick(texts, m) },
          { column: pick(stored(draft), m).name },
          { value: ['no', 'maybe'], anyOf: true },
        ],
        m,
      ),
    }),
  })),
  deleteCriterion: (draft, n) =>
    draft.criteria.length > 0 && deleteCriterion(pick(draft.criteria, n)),
  moveCriterion: (draft, n, m) =>
    draft.criteria.length > 1 &&
    moveColumn(draft, pick(draft.criteria, n).id, pick(draft.criteria, m).id, 'after'),
  resize: (draft, n) => resizeColumn(draft, pick(draft.columns, n).id, 200),
  renameColumn: (draft, n, m) =>
    renameColumn(
      draft,
      pick(stored(draft).slice(1), n),
      pick(['Ano', 'Größe', '12', 'Best answer'], m),
    ),
  retrieve: (draft, n) => {
    const column = draft.columnNamed('found');
    const retrieval = {
      request: { url: `https://example.com/${n}`, query: { q: '5' } },
      dynamic: true,
    };
    if (column) return setRetrieval(column, n % 2 ? retrieval : undefined);
    const after = {
      id: 'found',
      order: orderBetween(draft.columns.at(-1)),
      name: 'found',
      retrieval,
    };
    return { assignments: [{ to: 'column', id: after.id, after }] };
  },
  copyVariant: inVariant((own, m) => copyVariant(own, pick(names, m))),
  keepOutputs: inVariant((own, m) => keepOutputs(own, pick(names, m))),
  renameVariant: inVariant((own, m) => renameVariant(own, pick([...names, 'output', 'old'], m))),
  deleteVariant: inVariant(deleteVariant),
  makeMain: inVariant(makeMain),
  moveVariant: (draft, n) => {
    const all = variantsOf(draft.settings);
    const before = pick(all, n);
    return {
      assignments: [
        {
          to: 'variant',
          id: before.id,
          before,
          after: { ...before, order: orderBetween(all.at(-1)) },
        },
      ],
    };
  },
  useColumn: inVariant((own, m) =>
    copyColumnToOutputs(own, {
      kind: 'column',
      column: pick(stored(own).slice(0, 5), m).id,
      jsonPath: m % 2 ? '$.a' : undefined,
    }),
  ),
  usePrompt: inVariant((own) =>
    withModel(
      own,
      joinEdits('', [
        editPrompt(own, () => ({ model: 'main' })),
        changeSetting(own, 'outputSource', { kind: 'prompt' }),
      ]),
    ),
  ),
  prompt: inVariant((own, m, n) =>
    editPrompt(own, ({ messages }) =>
      pick(
        [
          { system: pick([...texts, ''], n) },
          {
            messages: [
              { role: pick(['user', 'assistant'], n), content: pick(texts, n) },
              ...messages,
            ],
          },
          { messages: [...messages.slice(1), { role: 'user', content: pick(texts, n) }] },
          { parameters: n % 2 ? { temperature: 0, stop: [pick(texts, n)] } : {} },
        ],
        m,
      ),
    ),
  ),
  request: inVariant((own, m) =>
    joinEdits('', [
      changeSetting(own, 'outputSource', { kind: 'request' }),
      changeSetting(own, 'request', {
        url: 'https://example.com/ask',
        ...own.settings.request,
        ...pick(
          [
            { method: 'GET' },
            { method: 'POST', body: '{"top":4,"q":"x"}' },
            { method: 'POST', body: 'a\nb' },
            { headers: { 'X-Id': '007' } },
          ],
          m,
        ),
      }),
    ]),
  ),
  addQuestion: (draft, n, m) =>
    saveQuestion(draft, {
      name: pick(names, n),
      ...pick(
        [
          { about: 'output', kind: 'scale', min: 0, max: 3, low: '0', high: '' },
          {
            about: 'case',
            kind: 'tags',
            options: ['true', 'a: b'],
            columns: [pick(draft.columns, n).id],
          },
          {
            about: 'pair',
            kind: 'preference',
            between: [n, n + 1].map((at) => pick(variantsOf(draft.settings), at).id),
          },
        ],
        m,
      ),
    }),
  editQuestion: editQuestion(({ options }, m) => ({
    name: pick(names, m),
    guidance: pick(texts, m),
    ...(options && { options: [...options.toReversed(), `${m}`] }),
  })),
  deleteQuestion: (draft, n) =>
    draft.settings.questions && deleteQuestion(draft, pick(questionsOf(draft.settings), n)),
  moveQuestion: (draft, n, m) => {
    const all = questionsOf(draft.settings);
    return all.length > 1 && moveColumn(draft, pick(all, n).id, pick(all, m).id, 'before');
  },
};

/** With names for ids, and lists for order keys. */
function meaning(setup) {
  const { settings, columns, criteria } = sharedSetup(setup);
  const main = mainVariant(settings);
  const named = new Map([...columns, ...variantsOf(settings)].map(({ id, name }) => [id, name]));
  const sourceOf = ({ id, name }) => {
    const { outputSource, prompt, request } = settingsIn(settings, id);
    return { name, prompt, request, ...outputSource, column: named.get(outputSource?.column) };
  };
  const { name, description, guidelines, gate, models } = settings;
  return {
    settings: { name, description, guidelines, gate, models },
    columns: columns.map((each) => [each.name, each.retrieval]).sort(),
    variants: [main, ...variantsOf(settings).filter((each) => each !== main)].map(sourceOf),
    // Reading a suite settles the inputs that it leaves open.
    criteria: criteria.map(({ config }) => ({ ...config, input: undefined })),
    questions: questionsOf(settings).map((question) => ({
      ...question,
      id: undefined,
      order: undefined,
      columns: question.columns?.map((each) => named.get(each)),
      between: question.between?.map((each) => named.get(each)),
    })),
  };
}

function itemsOf({ settings, criteria }) {
  return [
    ...criteria.map(({ id, config }) => ({ id, name: config.name })),
    ...questionsOf(settings),
    ...variantsOf(settings),
  ];
}

const step = fc.tuple(fc.constantFrom(...Object.keys(commands)), fc.nat(99), fc.nat(99));
const writes = fc.array(fc.array(step, { minLength: 1, maxLength: 4 }), {
  minLength: 1,
  maxLength: 3,
});

test.each(Object.entries(styledSuites))('any edits of the %s suite read back', (style, suite) => {
  const property = fc.property(writes, (batches) => {
    const { texts, draft } = new Linked(suite, files);
    const owners = new Map(itemsOf(draft).map(({ id, name }) => [name, id]));
    let comments = suite.match(/# .*/g) ?? [];
    for (const batch of batches) {
      const before = draft.content;
      for (const [command, n, m] of batch) {
        try {
          draft.apply((commands[command](draft, n, m) || { assignments: [] }).assignments);
        } catch (error) {
          if (!(error instanceof Problem)) throw error;
        }
      }
      const after = draft.content;
      let changed;
      try {
        changed = patchSuite('suite.yaml', texts, before, after);
      } catch (error) {
        return void expect(error.message).toMatch(/^(?:“.*” has no source|Edit .* no column)/);
      }
      for (const [path, text] of changed) texts.set(path, text);
      const text = texts.get('suite.yaml');
      expect(meaning(readSetup(texts, [...after.columns]))).toEqual(meaning(after));
      expect(patchSuite('suite.yaml', texts, after, new Draft(after).content).size).toBe(0);
      if (style.startsWith('json')) JSON.parse(text);
      expect(/(?<!\r)\n/.test(text) && /\r\n/.test(text)).toBe(false);

      const shared = sharedSetup(after);
      const stays = (id) => itemsOf(shared).some((each) => each.id === id);
      const kindOf = ({ settings }, id) => settingsIn(settings, id).outputSource?.kind;
      comments = comments.filter((comment) => {
        const owner = owners.get(/\((\w+)\)/.exec(comment)?.[1]);
        if (/both recorded/.test(comment)) return variantsOf(shared.settings).length > 1;
        if (/recorded/.test(comment) && kindOf(after, owner) !== 'column') return false;
        return !owner || stays(owner);
      });
      for (const comment of comments) expect(text).toContain(comment);
    }
  });
  fc.assert(property, { seed: 16, numRuns: 8 });
});
