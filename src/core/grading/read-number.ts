import { shown } from './grader';

export type DecimalMark = '.' | ',';
/** `digits` is the number as JavaScript spells it. A fault completes "The output …". */
export type ReadNumber = { digits: string } | { fault: string };

const plain = /^-?\d+$/;
const otherDigit = /(?![0-9])\p{Nd}/gu;
const notPlainDigits = /[¼-¾⅐-⅞]|\p{Nd}[²³¹⁰-⁻]/u;

// A hyphen is a minus unless it joins words, as in COVID-19. A currency sign may follow it.
const sign = '(?<![\\p{sc=Latin}\\p{sc=Cyrillic}\\p{sc=Greek}\\d-])[-−–‒](?:[A-Z]{0,2}\\p{Sc} ?)?';
const spacedGroups = "\\d{1,3}(?:[ '’]\\d{3}(?!\\d))+";
const candidate = new RegExp(
  `(${sign})?((?:${spacedGroups}|\\d+|(?<![\\p{L}\\p{N}.,)])[.,]\\d+)(?:[.,]\\d+)*)([eE][-−+]?\\d+)?`,
  'gu',
);

// Groups are of three digits, or of two before the last as in India's 12,34,567.
const wellFormed: Record<DecimalMark, RegExp> = {
  '.': /^(?:\d*|[1-9]\d{0,2}(?:[, '’]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?$/,
  ',': /^(?:\d*|[1-9]\d{0,2}(?:[. '’]\d{3})+)(?:,\d+)?$/,
};

/** Every script's digits are runs of ten code points that start at zero. */
function asciiDigit(digit: string): string {
  const code = digit.codePointAt(0) ?? 0;
  let zero = code;
  while (/\p{Nd}/u.test(String.fromCodePoint(zero - 1))) zero--;
  return String((code - zero) % 10);
}

function withAsciiDigits(text: string, decimal: DecimalMark): string {
  return text
    .replace(/[²³¹]/g, '') // The unit in "18 m²" is not a second number.
    .replace(/，(?!\p{Nd}{3}(?!\p{Nd}))/gu, ' ; ')
    .normalize('NFKC')
    .replace(otherDigit, asciiDigit)
    .replaceAll('٫', decimal)
    .replaceAll('٬', ' ');
}

/** The one number in a text such as "$1,800" or "18 eggs". */
export function readNumber(text: string, decimal: DecimalMark): ReadNumber {
  if (plain.test(text)) return { digits: text };
  const isAscii = !/[\u0080-\uFFFF]/.test(text);
  if (!isAscii && notPlainDigits.test(text)) {
    return { fault: `holds a fraction or a power, not one plain number: ${shown(text)}` };
  }
  // LaTeX writes a thousands separator as {,} or \, and a dollar as \$.
  const bare = text.replaceAll('{,}', ',').replaceAll('\\,', ' ').replaceAll('\\$', '$');
  const found = [...(isAscii ? bare : withAsciiDigits(bare, decimal)).matchAll(candidate)];
  const [first] = found;
  if (!first) return { fault: text.trim() ? `holds no number: ${shown(text)}` : 'is empty' };
  if (found.length > 1) {
    const some = found.slice(0, 4).map((match) => shown(match[0]));
    const more = found.length > some.length ? '…' : '';
    return { fault: `holds ${found.length} numbers (${some.join(', ')}${more}), not exactly one` };
  }
  const [, minus, body = '', power = ''] = first;
  if (!wellFormed[decimal].test(body)) {
    return {
      fault: `holds ${shown(body)}, which is not one number with the decimal mark "${decimal}"`,
    };
  }
  const [whole = '', fraction] = body.split(decimal);
  const unsigned = `${whole.replace(/\D/g, '') || '0'}${fraction ? `.${fraction}` : ''}`;
  return { digits: `${minus ? '-' : ''}${unsigned}${power.replace('−', '-')}` };
}
