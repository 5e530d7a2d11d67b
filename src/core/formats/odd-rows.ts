import { firstOf } from '#core/model/lists/sequence';
import { onLines, type Row } from './table';

const totalLabel =
  /^(?:(?:grand |sub-?)?tota(?:l|ls|les|le|al)(?: general)?|sum|suma|summe|somme|gesamt|average|promedio|итого|всего|合计|合計|总计|합계) ?:?$/i;
const amount = /^\D{0,4}\d[\d\s.,:']*\D{0,4}$/;
const unit =
  /^(?:\(\D{1,20}\)|\[[^\d"]{1,20}\]|[-%€$£]|[kcm]?m|[km]?g|m?s|min|h|°[CF]|EUR|USD|GBP|tokens|units?|text|string|number|int|float)$/;

/**
 * Rows that belong to a report rather than to its cases. They might be cases, so they stay.
 * `totals` are the lines where `holdsTotal`.
 */
export function oddRowNotices(
  headers: readonly string[],
  rows: Iterable<Row>,
  totals: readonly number[],
): string[] {
  const notices: string[] = [];
  const kept = 'Delete it if it is not one.';
  const [first, ...next] = firstOf(rows, 6);
  if (first && next.length > 0 && holdsUnits(first) && !next.some(holdsUnits))
    notices.push(`Line ${first.line} looks like units, and was read as a case. ${kept}`);
  if (first && completesHeader(first, headers)) {
    notices.push(
      `The header has gaps. If it takes two rows, choose line ${first.line} as the header row.`,
    );
  }
  if (totals.length > 0)
    notices.push(`What looks like a total on ${onLines(totals)} was read as a case. ${kept}`);
  return notices;
}

/** A heading over a group of columns leaves gaps, and the row below names each column. */
function completesHeader({ values }: Row, headers: readonly string[]): boolean {
  const gaps = values.filter((value, index) => value && index > 0 && !headers[index]).length;
  const hasInnerGap = headers.slice(1, headers.findLastIndex(Boolean)).includes('');
  return gaps > (hasInnerGap ? 0 : 1) && !values.some((value) => /^-?\d/.test(value ?? ''));
}

function holdsUnits({ values }: Row): boolean {
  return values.every((value) => !value || unit.test(value));
}

export function holdsTotal({ values }: Row): boolean {
  const at = values.findIndex(Boolean);
  if (!totalLabel.test(values[at] ?? '')) return false;
  return values.slice(at + 1).every((value) => !value || (value.length < 40 && amount.test(value)));
}
