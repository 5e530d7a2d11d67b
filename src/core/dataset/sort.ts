import { collated } from './collate';
import { ratingState, type ViewContext } from './filters';
import { cellOf, type Case } from './model';

export interface Sort {
  /** The id of a data column or a criterion, `output` or `output_rating`. */
  readonly column: string;
  readonly isDescending: boolean;
}

type Key = string | number;

const numeral =
  /^\s*([-−+]?)\p{Sc}?\s?(\d[\d.,\u00a0\u202f]*|[.,]\d+)(e[-+]?\d+)?\s?[%\p{Sc}]?\s*$/iu;
// No thousands separator is followed by other than three digits, or follows a point.
const decimalComma = /,\d{1,2}\D*$|,\d{4}|\.\d{3},|^\D*0,/;

/** One mark is the decimal point for the whole column, since "1,500" alone does not say which. */
function withNumbers(texts: readonly string[]): Key[] {
  const usesComma = texts.some((text) => numeral.test(text) && decimalComma.test(text));
  const grouping = usesComma ? /[^\d,]/g : /[^\d.]/g;
  return texts.map((text) => {
    const [, sign, digits, power = ''] = numeral.exec(text) ?? [];
    if (digits === undefined) return text;
    const size = Number(digits.replace(grouping, '').replace(',', '.') + power);
    return Number.isNaN(size) ? text : sign && sign !== '+' ? -size : size;
  });
}

const ratingKeys = { bad: 0, good: 1, stale: 2, unrated: '' };
const verdictKeys = { error: -2, fail: 0, pass: 2, skip: 4 };

function keysOf(cases: readonly Case[], column: string, context: ViewContext): Key[] {
  if (column === 'output') return withNumbers(cases.map(({ output }) => output?.text ?? ''));
  if (column === 'output_rating')
    return cases.map((each) => ratingKeys[ratingState(each, context.viewer)]);
  if (context.draft.column(column)) return withNumbers(cases.map((each) => cellOf(each, column)));
  return cases.map(({ id }) => {
    const verdict = context.verdicts.get(column, id);
    return verdict ? verdictKeys[verdict.status] + (verdict.score ?? 0) : '';
  });
}

/** Numbers come before text and empty cells last. Equal cells keep the dataset's order. */
export function sortCases(cases: readonly Case[], sort: Sort, context: ViewContext): Case[] {
  const groups = new Map<Key, Case[]>();
  keysOf(cases, sort.column, context).forEach((key, index) => {
    const group = groups.get(key);
    if (group) group.push(cases[index] as Case);
    else groups.set(key, [cases[index] as Case]);
  });
  const keys = [...groups.keys()];
  const numbers = keys.filter((key) => typeof key === 'number').sort((a, b) => a - b);
  const texts = keys.filter((key): key is string => typeof key === 'string' && key !== '');
  const ascending = [...numbers, ...collated(texts)];
  if (sort.isDescending) ascending.reverse();
  return [...ascending, ''].flatMap((key) => groups.get(key) ?? []);
}
