import type { Conclusion } from '#core/report/conclude';
import type { Findings } from '#core/report/findings';
import { oneLine } from '#core/report/log-text';
import {
  criteriaRows,
  outcomeLine,
  overallLine,
  sizeLine,
  unlistedLine,
  usageLines,
  reliabilityRows,
} from '#core/report/run-figures';
import { variantTables } from '#core/report/variant-figures';

/** Together under the 65,536 characters of a comment on GitHub. */
const mostBytes = { reasons: 10_000, table: 15_000, repeats: 5000, cases: 30_000 };
/** For each of the variants' tables, which take their room from the cases. */
const variantBytes = 6000;

/** Only in a code span is text safe from GitHub's links, mentions and emoji as well as markup. */
function asCode(line: string): string {
  if (line === '') return '(empty)';
  const longest = Math.max(0, ...(line.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longest + 1);
  return longest > 0 ? `${fence} ${line} ${fence}` : `${fence}${line}${fence}`;
}

const quoted = (text: string, length?: number): string => asCode(oneLine(text, length));

/** A pipe ends a table's cell even in a code span. Parsers differ on a backslash before it. */
function asCell(name: string): string {
  return asCode(oneLine(name).replace(/(\\*)\|/g, '$1$1\\|'));
}

function fitting(items: readonly string[], bytes: number): string[] {
  return items.filter((item) => (bytes -= Buffer.byteLength(item) + 1) >= 0);
}

function tableOf([header, ...rows]: readonly string[][]): string[] {
  if (!header) return [];
  const rule = header.map((_, column) => (column === 0 ? '---' : '--:'));
  return [header, rule, ...rows].map((cells) => `| ${cells.join(' | ')} |`);
}

/** For a pull request's comment, or a job's summary. */
export function markdownOf(run: Conclusion, { listed, total }: Findings): string {
  const reasons = [
    ...run.gate.reasons.map((reason) => `- ${quoted(reason, 500)}`),
    ...[...run.gate.notices, ...(run.cautions ?? [])].map(
      (notice) => `- Note: ${quoted(notice, 500)}`,
    ),
  ];

  const cases = listed.map(({ id, marks, input, output, faults }) => {
    return [
      `- ${quoted(id)}${marks}${input && `: ${quoted(input, 120)}`}`,
      ...(output === undefined ? [] : [`  - Output: ${quoted(output, 200)}`]),
      ...faults.map(
        ({ status, criterion, reason }) =>
          `  - ${status} ${quoted(criterion)}: ${quoted(reason, 300)}`,
      ),
    ].join('\n');
  });

  function section(items: readonly string[], bytes: number, count = items.length): string[] {
    const shown = fitting(items, bytes);
    return [shown.join('\n'), ...unlistedLine(count - shown.length)];
  }
  const variants = variantTables(run, asCell).flatMap((rows) =>
    section(tableOf(rows), variantBytes),
  );
  const paragraphs = [
    `## ${outcomeLine(run).slice(0, -1)}${run.name ? `: ${quoted(run.name)}` : ''}`,
    `${[sizeLine(run), ...overallLine(run)].join('. ')}.`,
    ...section(reasons, mostBytes.reasons),
    ...section(tableOf(criteriaRows(run.criteria, asCell)), mostBytes.table),
    ...section(tableOf(reliabilityRows(run, asCell)), mostBytes.repeats),
    ...variants,
    ...usageLines(run),
    total > 0 ? '### Cases to look at' : '',
    ...section(cases, mostBytes.cases - Buffer.byteLength(variants.join()), total),
  ];
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`;
}
