// Numbers and dates as people's files have them.
import { plainForms } from '#core/model/plain-forms';

export interface Value {
  /** A number, or a time in milliseconds as its clock shows it. */
  readonly at: number;
  /** For a time: how long its last unit is, such as a day. */
  readonly lasts?: number;
  /** For a time with a zone: how far its clock is ahead of UTC. */
  readonly offset?: number;
}

/**
 * A text under each of two conventions: with a decimal point or a decimal comma, or with the day or
 * the month first. Where the convention does not matter, both are the same object.
 */
export type Readings = readonly [Value | undefined, Value | undefined];

const unread: Readings = [undefined, undefined];
const longest = 64;
const either = (value: Value | undefined): Readings => [value, value];

const r = String.raw;
const currency = r`(?:[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|JPY|CHF|CNY|INR|BRL|MXN|CAD|AUD|kr|zł|円|元|원)`;
const numeral = new RegExp(
  r`^(\()?([-+])?(?:${currency} ?)?(-)?([\d.,](?:[\d.,'’ ]*\d|\.)?)(e[-+]?\d+)? ?(?:%|${currency})?(\))?$`,
  'iu',
);
/** No currency has this many letters, so most text is told from numbers at a glance. */
const word = /\p{L}{4}/u;
/** Thousands come in threes, or in India in twos before the last three. */
const numberWith = (point: string, group: string): RegExp =>
  new RegExp(
    r`^(\d*|[1-9]\d{0,2}(?:[${group}'’ ]\d{2,3})*[${group}'’ ]\d{3})(?:[${point}](\d*))?$`,
  );
const conventions = [numberWith('.', ','), numberWith(',', '.')];

export function readNumber(text: string): Readings {
  if (text.length > longest || word.test(text)) return unread;
  if (/^-?\d+$/.test(text)) return either({ at: Number(text) });
  const plain = plainForms(text).trim().replace('٫', '.').replaceAll('٬', ' ');
  const [, opens, sign, laterSign, digits, power = '', closes] = numeral.exec(plain) ?? [];
  if (!digits || !opens !== !closes) return unread;
  // An accountant's (1,200) is negative.
  const factor = opens || laterSign || sign === '-' ? -1 : 1;
  const [point, comma] = conventions.map((convention) => {
    const [, whole, fraction = ''] = convention.exec(digits) ?? [];
    const size =
      whole === undefined ? NaN : Number(`${whole.replace(/\D/g, '')}.${fraction}${power}`);
    return Number.isNaN(size) ? undefined : { at: factor * size };
  });
  return point?.at === comma?.at ? either(point) : [point, comma];
}

const [second, minute, day] = [1000, 60_000, 86_400_000];

const dateAndTime = new RegExp(
  r`^(?:\p{L}{2,9}\.?, )?(\d{4}-\d\d$|[\p{L}\d]+(?:[-/., 年月]|\. |, | de )+[\p{L}\d]+(?:[-/., 年月]| de )+\d+日?)` +
    r`(?:(?:T|,? | at )?(?<!\d)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)? ?(?:([ap])\.?m\.?)? ?(?:(Z|UTC|GMT)?(?:([-+])(\d\d):?(\d\d)?)?))?$`,
  'iu',
);

let monthNames: string[][] | undefined;

/** From 1, by a name or its first letters, if those fit one month only. */
function monthNamed(word: string): number {
  monthNames ??= ['en', 'es', 'fr', 'de', 'pt', 'it', 'nl'].map((language) => {
    const format = new Intl.DateTimeFormat(language, { month: 'long', timeZone: 'UTC' });
    return Array.from({ length: 12 }, (_, month) =>
      format.format(Date.UTC(2000, month)).toLowerCase(),
    );
  });
  const start = word.toLowerCase();
  const names = monthNames.find((all) => all.filter((name) => name.startsWith(start)).length === 1);
  return start.length < 3 ? 0 : (names?.findIndex((name) => name.startsWith(start)) ?? -1) + 1;
}

function midnight(yearText: string, month: number, date: number): number | undefined {
  if (yearText.length !== 2 && yearText.length !== 4) return undefined;
  // As a spreadsheet reads a year of two digits.
  const year = Number(yearText) + (yearText.length === 4 ? 0 : yearText < '30' ? 2000 : 1900);
  const time = Date.UTC(year, month - 1, date);
  return month >= 1 && month <= 12 && date >= 1 && time < Date.UTC(year, month) ? time : undefined;
}

/** With the day first, and with the month first. */
function midnightsOf([a = '', b = '', c = '1']: readonly string[]): (number | undefined)[] {
  if (/^\d{4}$/.test(a)) return [midnight(a, Number(b) || monthNamed(b), Number(c))];
  if (!/^\d/.test(a)) return [midnight(c, monthNamed(a), parseInt(b))];
  if (!/^\d/.test(b)) return [midnight(c, monthNamed(b), parseInt(a))];
  const both = [midnight(c, Number(b), Number(a)), midnight(c, Number(a), Number(b))];
  return both[0] === both[1] ? both.slice(1) : both;
}

export function readDate(text: string): Readings {
  if (text.length > longest) return unread;
  const match = dateAndTime.exec(plainForms(text).trim());
  // Three numbers with only spaces between them are no date.
  if (!match || /^[\d ,]+$/.test(match[1] ?? '')) return unread;
  const [
    ,
    date = '',
    hours,
    minutes = 0,
    seconds,
    fraction = '',
    half,
    utc,
    sign,
    zoneHours,
    zoneMinutes = 0,
  ] = match;
  const hour = half ? (Number(hours) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hours ?? 0);
  if (Number(hours ?? 0) > (half ? 12 : 23) || Number(minutes) > 59 || Number(seconds) > 60)
    return unread;
  const clock =
    (hour * 60 + Number(minutes)) * minute +
    Number(seconds ?? 0) * second +
    Number(fraction.padEnd(3, '0').slice(0, 3));
  const offset = sign
    ? Number(`${sign}1`) * (Number(zoneHours) * 60 + Number(zoneMinutes)) * minute
    : utc
      ? 0
      : undefined;
  const parts = date.split(/(?: de |[-/., 年月日])+/, 3);
  const values = midnightsOf(parts).map((start) => {
    if (start === undefined) return undefined;
    const month = (): number => Date.UTC(Number(parts[0]), Number(parts[1])) - start;
    const lasts = fraction ? 1 : seconds ? second : hours ? minute : parts[2] ? day : month();
    return { at: start + clock, lasts, offset };
  });
  return [values[0], values.at(-1)];
}
