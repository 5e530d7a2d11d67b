import { openRunner } from '#core/grading/runner';

export const jsonl = (records) => records.map((record) => JSON.stringify(record)).join('\n');

/** The filled cells of each case, by column name. */
export const recordsOf = ({ columns, cases }) =>
  cases.map(({ cells }) =>
    Object.fromEntries(
      columns.filter(({ id }) => cells[id]).map(({ id, name }) => [name, cells[id]]),
    ),
  );

/** The statuses that the file's criteria give each case's own output, without the skips. */
export async function statusesOf({ columns, cases, rebuilt, likelyOutputs }) {
  const runners = await Promise.all(
    rebuilt.criteria.map(({ config }) => openRunner(config, columns)),
  );
  return cases.map(({ cells }) =>
    runners
      .map((run) => run({ text: cells[likelyOutputs.column] ?? '' }, cells).status)
      .filter((status) => status !== 'skip'),
  );
}

export function runLine(run: string, index: number, city: string, answer: string, passed = true) {
  const called = (model, trajectory, content) => ({
    trajectory,
    outputs: [{ role: 'assistant', content }],
    sampled_model_name: model,
    sampled_model_params: { temperature: 0.2, seed: 42 },
  });
  const judge = 'Judge-0f8fad5b-d9cb-469f-a165-70867728950e';
  return {
    run_id: run,
    data_source_idx: index,
    item: { '\uFEFFCity Name': city, n: String(index), kind: 'city' },
    sample: called(
      'model-a',
      [
        { role: 'developer', content: 'Name the country of a city, in 1 or 2 words, not 0.' },
        { role: 'user', content: `#${index}: ${city}` },
      ],
      answer,
    ),
    grades: { Exact: 1, [judge]: 1 },
    passes: { Exact: true, [judge]: passed },
    grader_samples: {
      [judge]: called(
        'model-b',
        [{ role: 'user', content: `Is ${city} in ${answer}?` }],
        JSON.stringify({ result: passed ? 'sí' : 'no' }),
      ),
    },
  };
}

export const runExport = jsonl([
  runLine('evalrun_a', 2, 'Quito', 'Chile', false),
  runLine('evalrun_a', 0, 'Lima', 'Perú'),
  runLine('evalrun_a', 1, 'Bogotá', 'Colombia'),
]);

/** An assertion, an output, and whether promptfoo 0.126 passes it. */
export const promptfooVerdicts: [object, string, boolean][] = [
  [{ type: 'equals', value: 'Paris' }, 'Paris', true],
  [{ type: 'equals', value: 'Paris' }, 'Paris\n', false],
  [{ type: 'not-equals', value: 'Perú' }, 'Peru\u0301', true],
  [{ type: 'not-equals', value: '' }, 'x', true],
  [{ type: 'equals', value: 42 }, '42', true],
  [{ type: 'equals', value: { a: 1, b: [2] } }, '{"b":[2.0],"a":1}', true],
  [{ type: 'equals', value: { a: 1 } }, '```json\n{"a":1}\n```', false],
  [{ type: 'contains', value: 'cafe' }, 'cafe\u0301', true],
  [{ type: 'contains', value: '["a"]' }, 'a', false],
  [{ type: 'contains', value: 0 }, '10', true],
  [{ type: 'icontains', value: '{{ gold }}!' }, 'LIMA!', true],
  [{ type: 'icontains', value: 'strasse' }, 'Straße', false],
  [{ type: 'not-icontains', value: 'sorry' }, 'Sorry.', false],
  [{ type: 'contains-all', value: ['a', 'z'] }, 'abc', false],
  [{ type: 'icontains-all', value: ['A', '{{gold}}'] }, 'lima', true],
  [{ type: 'contains-any', value: 'x, "b,c"' }, 'ab,c', true],
  [{ type: 'not-icontains-any', value: ['X', 'y'] }, 'axe', false],
  [{ type: 'starts-with', value: 'Sí' }, ' Sí', false],
  [{ type: 'regex', value: '^.$' }, '😀', false],
  [{ type: 'regex', value: '\\d{4}' }, 'en 1999', true],
  [{ type: 'is-json' }, 'null', true],
  [{ type: 'not-is-json' }, '```json\n{}\n```', true],
  [{ type: 'is-json', value: { type: 'object', required: ['a'] } }, '{"b":1}', false],
  [{ type: 'levenshtein', value: 'kitten' }, 'sitting', true],
  [{ type: 'levenshtein', value: 'kitten', threshold: 2 }, 'sitting', false],
  [{ type: 'levenshtein', value: 'ab', threshold: 1 }, 'ab😀', false],
  [{ type: 'word-count', value: { max: 2 } }, ' uno  dos ', true],
  [{ type: 'word-count', value: 3 }, 'uno dos', false],
  [{ type: 'javascript', value: 'output.length < context.vars.n + 1' }, 'abcd', false],
  [{ type: 'javascript', value: 'const n = output.length; n / 100;' }, 'a', true],
  [{ type: 'javascript', value: '0.4', threshold: 0.5 }, 'a', false],
  [
    { type: 'javascript', value: 'const pass = true;\nreturn { pass, score: 1, reason: "ok" };' },
    'a',
    true,
  ],
  [{ type: 'not-javascript', value: 'JSON.parse(output).ok' }, 'no', false],
  [{ type: 'not-javascript', value: 'output === "a"' }, 'b', true],
];

export const promptfooTests = promptfooVerdicts.map(([assertion, providerOutput]) => ({
  vars: { gold: 'Lima', n: 3 },
  providerOutput,
  assert: [assertion],
}));

export const promptfooCsv = `q,__providerOutput,__expected1,__expected2,__config:__expected1:threshold,__metadata:tags[]
 uno ,Contains:x,Contains:x,"contains-any:z, ""s:x""",9,"a, b\\,c"
dos,abd,levenshtein:abc,not-icontains: ABD,0.5,
tres,abd,levenshtein(0):abc,fn:output.length === 3,1,
 q , q ,equals:{{q}},,1,
`;
export const promptfooCsvStatuses = [
  ['pass', 'pass'],
  ['fail', 'fail'],
  ['pass', 'pass'],
  ['pass'],
];

export const promptfooConfig = `prompts: ['Traduce {{ Texto }} al {{idioma}}']
providers: [openai:chat:model-a]
defaultTest:
  vars: { idioma: inglés }
  assert:
    - &polite { type: not-icontains, value: sorry }
tests:
  - &first
    description: saludo
    vars: { Texto: [hola, adiós], cp: 00750, id: 9007199254740993 }
    assert:
      - { type: llm-rubric, value: Is a greeting }
      - { type: python, value: 'True' }
  - <<: *first
    vars: { Texto: gracias, idioma: francés }
    assert: [*polite, { type: equals, value: '{{ Texto | upper }}' }]
  - file://more.csv
`;
