import type { Conclusion } from './conclude';
import type { Findings } from './findings';
import {
  criteriaRows,
  outcomeLine,
  overallLine,
  sizeLine,
  unlistedLine,
  usageLines,
  reliabilityRows,
} from './run-figures';
import { oneLine, printable } from './log-text';
import { variantTables } from './variant-figures';

/** The failures come first, so that the figures and the decision end the log. */
export function summaryOf(run: Conclusion, { listed, total }: Findings): string {
  const paragraphs = [
    [`${run.name === undefined ? '' : `${oneLine(run.name)}: `}${sizeLine(run)}`],
    ...listed.map(({ id, marks, input, faults }) => [
      `Case ${oneLine(id)}${marks}  ${oneLine(input)}`.trimEnd(),
      ...faults.map(
        ({ status, criterion, reason }) =>
          `  ${status} ${oneLine(criterion)}: ${oneLine(reason, 300)}`,
      ),
    ]),
    unlistedLine(total - listed.length),
    aligned(criteriaRows(run.criteria, oneLine)),
    aligned(reliabilityRows(run, oneLine)),
    ...variantTables(run, oneLine).map(aligned),
    usageLines(run),
    [
      ...overallLine(run),
      outcomeLine(run),
      ...run.gate.reasons.map((reason) => `  ${oneLine(reason, 500)}`),
    ],
  ];
  const text = paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
  return `${printable(text)}\n`;
}

function aligned(table: readonly string[][]): string[] {
  const widths = (table[0] ?? []).map((_, column) =>
    Math.max(...table.map((row) => row[column]?.length ?? 0)),
  );
  const padded = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widths[0] ?? 0) : cell.padStart(widths[column] ?? 0);
  return table.map((row) => row.map(padded).join('  '));
}
