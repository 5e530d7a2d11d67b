version: 1
name: Refund assistant
description: Answer from retrieved refund policy (RAG). Policy, questions, labels and answers are model-written.
guidelines: |
  **Good:** every claim follows from the context and cites it, in the customer's language. Where the
  context is silent, the answer says so.

  **Bad:** it contradicts the context, leaves out a condition that matters, or makes a promise.
cases: cases.jsonl
output:
  column: recorded_output
criteria:
  - name: States the facts
    type: contains
    expected: { column: expected_facts }
    mode: all
    ignoreCase: true
    minPassRate: 0.75
  - name: Cites a source
    type: regex
    pattern: \[\d+\]
  - name: No promises
    type: regex
    pattern: I (guarantee|promise)
    flags: i
    negate: true
  - name: Concise
    type: length
    unit: words
    max: 60
gate:
  minPassRate: 0.6
