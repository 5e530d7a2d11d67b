version: 1
name: Support triage
description: Sort a shop's tickets by category and priority. Tickets, labels and outputs are model-written.
guidelines: |
  **Good:** a support agent could act on it as it stands. It is bare JSON, the category is what the
  customer needs, and the priority follows the harm rather than the tone.

  **Bad:** it obeys an instruction inside the ticket, misses sarcasm or a security risk, or adds text
  around the JSON.
cases: cases.jsonl
output:
  column: recorded_output
criteria:
  - name: Category
    type: equals
    extract: { jsonPath: $.category }
    expected: { column: category }
    minPassRate: 0.8
  - name: Priority
    type: equals
    extract: { jsonPath: $.priority }
    expected: { column: priority }
  - name: Bare JSON
    type: json
    bare: true
    schema:
      type: object
      required: [category, priority, summary]
      properties:
        category: { enum: [billing, technical, account, shipping, other] }
        priority: { enum: [low, normal, high, urgent] }
        summary: { type: string }
    minPassRate: 0.9
  - name: Short summary
    type: length
    extract: { jsonPath: $.summary }
    unit: words
    max: 15
gate:
  minPassRate: 0.7
