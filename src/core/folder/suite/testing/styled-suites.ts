// Suites as people write them. A comment that names an item, as in "(Exact)", is that item's own.

export const files = {
  'prompts/system.md': 'You answer questions.\nBe brief.\n',
  'rubric.md': '\uFEFFIs it kind?\r\nIs it short?',
};

const airy = `# Run with: goldsheet eval suite.yaml
version: 1
name: Support   # shown in reports
description: >-
  Questions that customers asked
  in the spring.

cases: cases.csv

models:
  # the cheap one
  main: { provider: anthropic, model: small, apiKeyEnv: TEAM_KEY }
  spare: { provider: openai, model: large } # not used now

# (output) what we ship
output:
  prompt:
    model: main
    system: { file: ./prompts/system.md }
    messages:
      - '{{ question }}'

variants:
  # (old) from last year
  old:
    column: old # (old) recorded
    empty: grade
  "2":
    http:
      url: https://example.com/ask
      method: POST
      body: { q: '{{ question }}', top: 3 }
      auth: { type: bearer, secretEnv: APP_TOKEN }

criteria:
  # (Exact) the strictest
  - name: Exact # (Exact) beside
    type: equals
    expected: { column: Año }
    ignoreCase: false

  # a note that stands apart

  - name: Kind
    # (Kind) within
    type: judge
    model: main
    rubric: { file: rubric.md }
    # (Kind) at its end

  # (Close) above
  - { name: Close, type: similarity, expected: { column: Best Answer }, threshold: 0.80 } # (Close)

questions:
  - name: Tone # (Tone) beside
    type: choice
    options: [formal, casual]
  # (Clear) above
  - { name: Clear, type: scale, min: 1, max: 5, columns: [Año] }

gate:
  minPassRate: 0.8
# the end
`;

const tight = `\uFEFF---
version: 1
cases: "cases.csv"
guidelines: |
    Be fair.

    Then be quick.
criteria:
# (Exact) above
-   type: equals # (Exact) beside
    name: Exact
    expected: 007
-   name: Close
    type: contains
    expected:
        value:
        - yes
        - "no"
output:
    column: answer
    extract:
        jsonPath: $.text
variants: { old: { column: old }, new: { column: Best Answer, empty: skip } } # both recorded
gate:
#    minPassRate: 0.9
# the end`.replaceAll('\n', '\r\n');

const anchored = `version: 1
cases: cases.csv
models:
  main: &model { provider: openai, model: small }
  judge:
    <<: *model
    model: large
output:
  prompt: &prompt
    model: main
    system: &system { file: prompts/system.md }
    messages: &messages
      - role: user
        content: 'Answer: {{ question }}'
variants:
  old: # (old) beside
    prompt:
      <<: *prompt
      parameters: { temperature: 1 }
  same:
    prompt: *prompt
criteria:
  # (Kind) the base
  - &judge
    name: Kind
    type: judge
    model: judge
    rubric: &rubric Is it kind?
    minPassRate: 0.9
  - <<: *judge # (Brief) beside
    name: Brief
  - name: Exact
    type: equals
    expected: &gold { column: Best Answer }
  - name: Close # (Close) beside
    type: similarity
    expected: *gold
description: *rubric
`;

const flowing = `{
  version: 1, # the only one
  cases: cases.csv,
  output: {column: answer},
  criteria: [
    # (Exact) above
    {name: Exact, type: equals, expected: {column: old}}, # (Exact) beside
    {name: Close, type: json},
  ],
  questions: [{name: Tone, type: text}, # (Tone) beside
    {name: Clear, type: tags, options: [1, 2]}]
}
`;

const odd = `%YAML 1.2
---
  version: 1
  name: !!str 2024
  cases:    cases.csv
  description: A plain text
    that goes on over lines
  "output":
    # (output) recorded
    column:
      # (output) before its recorded value
      answer
  variants:
    {
      old: { column: old }, # (old) beside
    }
  questions:
    -
      name: Tone
      type: tags
      options:
        [
          formal, casual,
          blunt
        ]
      guidance: "Quoted, and
        wrapped"
    - # (Clear) after the dash
      name: Clear
      guidance: |+ # (Clear) beside the bar
        Kept

      type: text
  criteria: # all of them
      - name: Exact
        expected: >2
           Indented
          and folded
        type: equals
          # (Exact) deeper
      - {
          name: Close, # (Close) within
          type: json
        }
...
# the end
`;

const data = {
  version: 1,
  cases: 'cases.csv',
  models: { main: { provider: 'google', model: 'small' } },
  output: { prompt: { model: 'main', messages: [{ file: 'prompts/system.md' }] } },
  variants: { old: { column: 'old' } },
  criteria: [
    { name: 'Exact', type: 'equals', expected: { column: 'Año' } },
    { name: 'Close', type: 'length', max: 5 },
  ],
};

export const styledSuites = {
  airy,
  tight,
  anchored,
  flowing,
  odd,
  json: `${JSON.stringify(data, null, '\t')}\n`,
  'json on a line': JSON.stringify(data),
  bare: 'version: 1\ncases: cases.csv\n',
};
