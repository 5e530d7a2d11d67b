import { format, getFormatDateInfo, getFormatInfo, isValidFormat } from 'numfmt';

export type NumberWriter = (value: number) => string;

const isoDate = 'yyyy-mm-dd';
const daysFrom1900To1904 = 1462;

/** The formats that a workbook names by number. Dates that follow the reader's locale become ISO. */
const builtIn: Partial<Record<number, string>> = {
  2: '0.00',
  3: '#,##0',
  4: '#,##0.00',
  9: '0%',
  10: '0.00%',
  14: isoDate,
  15: 'd-mmm-yy',
  16: 'd-mmm',
  17: 'mmm-yy',
  18: 'h:mm AM/PM',
  19: 'h:mm:ss AM/PM',
  20: 'h:mm',
  21: 'h:mm:ss',
  22: `${isoDate} hh:mm`,
  32: 'h:mm',
  33: 'h:mm:ss',
  45: 'mm:ss',
  46: '[h]:mm:ss',
  47: 'mm:ss.0',
};

export function builtInFormat(id: number): string | undefined {
  const isEastAsianDate = (id >= 27 && id <= 36) || (id >= 50 && id <= 58);
  return builtIn[id] ?? (isEastAsianDate ? isoDate : undefined);
}

/** A spreadsheet keeps 15 digits; the rest is the noise of binary fractions. */
function withoutNoise(value: number): number {
  return Number.isSafeInteger(value) ? value : Number(value.toPrecision(15));
}

export function plainNumber(value: number): string {
  const clean = withoutNoise(value);
  return clean !== 0 && Math.abs(clean) < 1e-6 && Math.abs(clean) > 1e-20
    ? clean.toLocaleString('en-US', { maximumSignificantDigits: 15 })
    : String(clean);
}

/** Writes a number as its format shows it, unless that would hide some of its digits. */
export function numberWriter(pattern: string | undefined, from1904: boolean): NumberWriter {
  if (!pattern || !isValidFormat(pattern)) return plainNumber;
  const shown = (value: number): string => format(pattern, value, { nbsp: false }).trim();
  const { type, isDate, isPercent, maxDecimals, scale } = getFormatInfo(pattern);
  if (isDate) {
    const { year, month, day } = getFormatDateInfo(pattern);
    const shift = from1904 && (year || month || day) ? daysFrom1900To1904 : 0;
    return (value) => shown(value + shift);
  }
  const showsDigits = ['number', 'grouped', 'currency', 'percent'].includes(type);
  if (!showsDigits || scale !== (isPercent ? 100 : 1)) return plainNumber;
  return (value) => {
    const scaled = withoutNoise(value * scale);
    const text = Number(scaled.toFixed(Math.min(maxDecimals, 20))) === scaled ? shown(value) : '';
    return /\d/.test(text) ? text : plainNumber(scaled) + (isPercent ? '%' : '');
  };
}
