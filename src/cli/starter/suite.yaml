# A Goldsheet suite. Run it with: goldsheet eval suite.yaml
# Paths are relative to this file.
version: 1
name: Ticket routing

# CSV, TSV, JSONL or JSON. These few cases are model-written: replace them with yours.
cases: cases.csv

# Where each case's output comes from. Keep exactly one source.
output:
  # A program that reads a case as JSON on standard input, and prints the output.
  command: [node, answer.mjs]
  # column: recorded_output
  # http: { url: 'http://localhost:8000/route', body: { text: '{{ ticket }}' }, jsonPath: $.queue }
  # prompt: { model: main, system: 'Answer billing, shipping or other.', messages: ['{{ ticket }}'] }

# Only a prompt or a judge needs a model. This one's key is read from ANTHROPIC_API_KEY.
# models:
#   main: { provider: anthropic, model: claude-haiku-4-5 }

# Each criterion grades every output.
criteria:
  - name: Right queue
    type: equals
    expected: { column: queue }
  - name: One word
    type: length
    unit: words
    max: 1

# The command exits with 0 if the gate passes, 1 if it fails, and 2 if it could not run.
gate:
  # The share of cases that must fail no criterion.
  minPassRate: 1
