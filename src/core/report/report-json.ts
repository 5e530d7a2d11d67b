import type { Results } from '#core/run/results';
import { caseWriter } from './case-line';
import { factsOf, reportVersion, type Report } from './report';

/**
 * The report file, in pieces: a large one would not fit in a string. Each case has a line of its
 * own, so that a committed report diffs well.
 */
export function* reportJson(report: Report, snapshot: string): Generator<string> {
  const { name, criteria, usage, variants } = report;
  const { outcome, reasons } = report.gate;
  const gate = { passed: outcome === 'passed', outcome, reasons };
  const head = {
    version: reportVersion,
    name,
    snapshot,
    ...factsOf(report),
    gate,
    criteria,
    usage,
  };
  yield* headAndCases(head, report, '');
  for (const [index, variant] of (variants ?? []).entries()) {
    const { name, source, overall, criteria, usage } = variant;
    yield `${index === 0 ? ',\n  "variants": [' : ','}\n    `;
    yield* headAndCases({ name, source, overall, criteria, usage }, variant, '    ');
    yield '\n    }';
  }
  yield `${variants?.length ? '\n  ]' : ''}\n}\n`;
}

/** What `JSON.parse` would make of that file, even one that is too long for it. */
export function reportValue(report: Report, snapshot: string): unknown {
  const runs = [report, ...(report.variants ?? [])];
  const variants = report.variants?.map((each) => ({ ...each, cases: [] }));
  const bare = [...reportJson({ ...report, cases: [], variants }, snapshot)].join('');
  const value = JSON.parse(bare) as { cases: unknown[]; variants?: { cases: unknown[] }[] };
  for (const [index, { cases }] of [value, ...(value.variants ?? [])].entries()) {
    for (const line of linesOf(runs[index]?.cases ?? [], report.criteria))
      cases.push(JSON.parse(line));
  }
  return value;
}

/** As `JSON.stringify` indents it, but in pieces, and with any sequence as a list. */
function* indented(value: unknown, indent: string): Generator<string> {
  if (typeof value !== 'object' || value === null) yield JSON.stringify(value);
  else if (Symbol.iterator in value) yield* indentedList(value as Iterable<unknown>, indent);
  else {
    yield* leftOpen(value, indent);
    yield Object.values(value).every((each) => each === undefined) ? '}' : `\n${indent}}`;
  }
}

function* indentedList(items: Iterable<unknown>, indent: string): Generator<string> {
  let separator = '[';
  for (const item of items) {
    yield `${separator}\n${indent}  `;
    yield* indented(item, `${indent}  `);
    separator = ',';
  }
  yield separator === '[' ? '[]' : `\n${indent}]`;
}

function* leftOpen(object: object, indent: string): Generator<string> {
  yield '{';
  let separator = '';
  for (const [key, value] of Object.entries(object)) {
    if (value === undefined) continue;
    yield `${separator}\n${indent}  ${JSON.stringify(key)}: `;
    yield* indented(value, `${indent}  `);
    separator = ',';
  }
}

/** An object that is left open after its `cases`. */
function* headAndCases(
  head: object,
  { criteria, cases }: Pick<Report, 'criteria' | 'cases'>,
  indent: string,
): Generator<string> {
  yield* leftOpen(head, indent);
  yield `,\n${indent}  "cases": [`;
  const between = `,\n${indent}    `;
  let separator = between.slice(1);
  const blocks = cases.written?.();
  for (const lines of blocks ?? linesOf(cases, criteria)) {
    yield separator + (blocks ? lines.replaceAll('\n', between) : lines);
    separator = between;
  }
  yield `\n${indent}  ]`;
}

function* linesOf(cases: Results, criteria: Report['criteria']): Generator<string> {
  const write = caseWriter(criteria.map(({ name }) => name));
  for (const result of cases) yield write(result);
}
