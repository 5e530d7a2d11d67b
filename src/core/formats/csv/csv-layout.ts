import { eachRecord, isBlank, noDelimiter, type CsvRecord } from './csv-records';
import { ImportProblem, type ImportOptions } from '../import-options';
import { startOf, type Text } from '../stretches';
import { checkFieldCount, quote } from '../table';
import {
  hasSeveralCells,
  holdsNames,
  isSurelyTitled,
  mostTitles,
  possibleTitleNotice,
  standsApart,
  titlesNotice,
  titleText,
  type Titled,
} from '../titles';

interface Layout {
  readonly delimiter: string;
  readonly headerLine: number;
  readonly notices: readonly string[];
}

interface Reading extends Titled {
  readonly delimiter: string;
  /** How many rows are as wide as the header, the header included. */
  readonly fitting: number;
}

/** In order of preference: commas are the likeliest to be plain text. */
const delimiterNames = new Map([
  ['\t', 'tabs'],
  [';', 'semicolons'],
  [',', 'commas'],
  ['|', 'vertical bars'],
]);
const sampleRows = 50;
const sampleLength = 256 * 1024;

/** Finds the separator and the header from the first rows. */
export function findLayout(whole: Text, options: ImportOptions): Layout {
  const text = startOf(whole, sampleLength);
  const declared = /^\s*"?sep=(.)"?[,;\t]*(?:\r|\n|$)/i.exec(text);
  const chosen = options.delimiter === undefined ? declared?.[1] : delimiterOf(options.delimiter);
  const firstLine = options.headerRow ?? (declared ? declared[0].split(/\r\n?|\n/).length : 1);
  const [best] = (chosen ? [chosen] : [...delimiterNames.keys()])
    .flatMap((delimiter) => readingOf(text, delimiter, firstLine, options) ?? [])
    .filter(
      ({ titles, body, fitting }) =>
        titles.length === 0 || fitting > Math.max(1, body.length * 0.8),
    )
    .sort(
      (a, b) =>
        b.fitting - a.fitting ||
        a.titles.length - b.titles.length ||
        b.header.values.length - a.header.values.length,
    );
  if (!best) return { delimiter: chosen ?? noDelimiter, headerLine: firstLine, notices: [] };

  const { delimiter, titles, header } = best;
  checkFieldCount(header.values.filter(Boolean).length);
  const notices =
    chosen || delimiter === ',' || delimiter === '\t'
      ? []
      : [`Read ${delimiterNames.get(delimiter) ?? delimiter} as the separator.`];
  const [title] = titles;
  if (!title) return { delimiter, headerLine: header.line, notices };
  if (hasTitle(best)) {
    notices.push(titlesNotice(best, 'line'));
    return { delimiter, headerLine: header.line, notices };
  }
  if (title.values.length === 1) {
    throw new ImportProblem(
      `Line ${header.line} has ${header.values.length} fields, but the header on line ${title.line} has one. If ${quote(titleText(title))} is a title, choose line ${header.line} as the header row.`,
      [
        { label: `Use line ${header.line} as the header`, options: { headerRow: header.line } },
        { label: 'Read as one column', options: { delimiter: 'none' } },
      ],
    );
  }
  if (title.values.length > 2 || title.values[0]) {
    notices.push(possibleTitleNotice(title, header, 'line'));
  }
  return { delimiter, headerLine: title.line, notices };
}

function delimiterOf(option: string): string {
  if (option === 'none') return noDelimiter;
  if (option === 'tab' || option === '\\t') return '\t';
  if (/^[^"\r\n\uFEFF]$/.test(option)) return option;
  throw new ImportProblem(
    `${quote(option)} cannot be the separator. Give one character, "tab" or "none".`,
  );
}

function readingOf(
  text: string,
  delimiter: string,
  firstLine: number,
  { headerRow }: ImportOptions,
): Reading | undefined {
  const records: CsvRecord[] = [];
  eachRecord(text.slice(0, sampleLength), { delimiter }, (record) => {
    if (record.line >= firstLine && !record.values.every(isBlank)) records.push(record);
    return records.length < sampleRows;
  });
  const named = records.slice(0, headerRow ? 1 : mostTitles + 1).findIndex(hasSeveralCells);
  const reading = (headerAt: number): Reading | undefined => {
    const [header, ...body] = records.slice(headerAt);
    if (!header || header.values.length < 2) return undefined;
    const fits = body.filter((row) => !row.fault && row.values.length === header.values.length);
    return {
      delimiter,
      titles: records.slice(0, headerAt),
      header,
      body,
      fitting: fits.length + 1,
    };
  };
  const titled = named > 0 ? reading(named) : undefined;
  return titled && titled.fitting > 1 ? titled : reading(0);
}

/** In CSV a title may also be a comment, and a lone phrase is one only if a spreadsheet padded it. */
function hasTitle(reading: Reading): boolean {
  const { titles, header } = reading;
  if (titles[0]?.values[0]?.startsWith('#')) return holdsNames(header);
  const isPadded = (titles.at(-1)?.values.length ?? 0) > 2 && !header.values.some(isBlank);
  return (isPadded || standsApart(reading)) && isSurelyTitled(reading);
}
