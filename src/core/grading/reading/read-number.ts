import { asciiDigit } from '#core/model/plain-forms';
import { shown } from '../grader';
import { seam, spellings, tellingWord } from './number-spellings';

type DecimalMark = '.' | ',';

/** "Million", "k" or "%". One that is not sure, such as the m of "52 m", never multiplies. */
interface Scale {
  /** Of ten; or the word itself where its size is not known. */
  readonly power: number | string;
  readonly isSure: boolean;
}

export interface Quantity {
  /** As JavaScript spells it, without the scale. */
  readonly digits: string;
  readonly scale?: Scale;
}

/** A fault completes "The output …". */
type ReadNumber = Quantity | { readonly fault: string };

const plain = /^-?\d+(?:\.\d+)?$/;
/** The commonest outputs: a number alone, or among words that are too long to be variables. */
const inProse =
  /^(?:[a-zà-öø-ɏа-я ]*[a-zà-öø-ɏа-я]{2}[:,]? )?\$?([1-9]\d{0,2}(?:,\d{3})+|\d+)(\.\d+)?(?: [a-zà-öø-ɏа-я]{3}[a-zà-öø-ɏа-я ]*)?\.?\n?$/i;
/** How much of the text on each side can bear on the number's sign or be its operand. */
const reach = 60;

const compiled = new Map<string, RegExp>();

/** Compiled on first use: most outputs are plain numbers, and need none of them. */
function pattern(source: string): RegExp {
  let regex = compiled.get(source);
  if (!regex) compiled.set(source, (regex = new RegExp(source, 'gu')));
  regex.lastIndex = 0;
  return regex;
}

const finds = (source: string, text: string): boolean => pattern(source).test(text);

function withoutMarkup(text: string): string {
  let bare = text.replace(pattern(spellings.capitalUnit), 'unit').toLowerCase();
  for (const [source, plainly] of spellings.markup) {
    bare = bare.replace(pattern(source), () => plainly);
  }
  return bare;
}

function withAsciiDigits(text: string, decimal: DecimalMark): string {
  return text
    .normalize('NFKC')
    .replace(/(?![0-9])\p{Nd}/gu, asciiDigit)
    .replaceAll('٫', decimal)
    .replaceAll('٬', ' ');
}

/** The scale words that a text starts with: "mil millones" and 千万 are two each. */
function leadingScale(text: string): Scale | undefined {
  const rest = text.replace(pattern(spellings.scaleGap), '');
  for (const [power, source] of spellings.scaleWords) {
    const word = pattern(`^(?:${source})`).exec(rest)?.[0];
    if (word === undefined) continue;
    const more = leadingScale(rest.slice(word.length));
    if (power !== null && (!more || typeof more.power === 'number')) {
      return { power: power + Number(more?.power ?? 0), isSure: true };
    }
    return { power: `${power ?? word} ${more?.power ?? ''}`, isSure: false };
  }
  return undefined;
}

function scaleOf(before: string, after: string, original: string): Scale | undefined {
  const spelled = leadingScale(after);
  if (spelled) return spelled;
  const share = spellings.shares.find(([, source]) => finds(`^[ {}]*(?:${source})`, after));
  if (share) return { power: share[0], isSure: false };
  const letter = pattern(spellings.letterAfter).exec(after)?.[1] ?? '';
  const power = (spellings.scaleLetters as Partial<Record<string, number>>)[letter];
  if (power !== undefined) {
    const isMoney = finds(spellings.money, `${before}#${after}`);
    return { power, isSure: isMoney || finds(spellings.suffix, original) };
  }
  // As in "(in millions)". It may or may not apply, but it cannot equal another scale.
  for (const [elsewhere, source] of spellings.scaleWords) {
    const word = pattern(source).exec(`${before}#${after}`)?.[0] ?? '';
    if (word.length > 3) return { power: elsewhere ?? word, isSure: false };
  }
  return undefined;
}

type Sign = '' | '-' | { readonly fault: string };

const mathematics = { fault: 'is an expression or a condition, not one plain number' };
const doubtful = { fault: 'has a dash or brackets that may or may not be a minus sign' };

/** The sign, provided that all else that touches the number is known to leave it as it is. */
function signOf(before: string, after: string): Sign {
  const around = `${before}#${after}`;
  if (finds(spellings.operandBefore, before) || finds(spellings.operandAfter, after)) {
    return mathematics;
  }
  if (finds(spellings.operandAround, around)) return mathematics;
  const minus = pattern(spellings.minusBefore).exec(before);
  const rest = minus ? before.slice(0, minus.index) : before;
  const isMinusAfter = finds(spellings.minusAfter, after);
  if (minus && finds(spellings.operandBefore, rest)) return mathematics;
  if (minus && (isMinusAfter || finds(spellings.minusBefore, rest))) return doubtful;
  if (!finds(spellings.harmlessBefore, rest)) return mathematics;
  if (finds(spellings.doubtfulAfter, after)) return doubtful;
  if (!finds(spellings.harmlessAfter, after)) return mathematics;
  if (minus || isMinusAfter || finds(spellings.loneMinus, around)) return '-';
  if (finds(spellings.doubtfulBefore, before) && !finds(spellings.pause, around)) return doubtful;
  return finds(spellings.doubtfulAround, around) ? doubtful : '';
}

function tidy(side: string): string {
  return side.replaceAll(seam, '').replace(/ +/g, ' ').replaceAll('#', ' ');
}

/** The one number in a text such as "$1,800", "18 eggs" or "minus 7.2 million". */
export function readNumber(text: string, decimal: DecimalMark): ReadNumber {
  if (decimal === '.' || !/[.,]/.test(text)) {
    if (plain.test(text)) return { digits: text };
    const [, whole, fraction = ''] = inProse.exec(text) ?? [];
    if (whole && !(/[^$\d.,]/.test(text) && finds(tellingWord, ` ${text.toLowerCase()}`))) {
      return { digits: whole.replaceAll(',', '') + fraction };
    }
  }
  const refused = ({ fault }: { fault: string }): ReadNumber => ({
    fault: `${fault}: ${shown(text)}`,
  });
  const unmarked = withoutMarkup(text);
  if (finds(spellings.notPlainDigits, unmarked)) {
    return refused({ fault: 'holds a fraction or a power, not one plain number' });
  }
  const bare = withAsciiDigits(unmarked, decimal);
  const found = [...bare.matchAll(pattern(spellings.digits))];
  const [first] = found;
  if (!first) return text.trim() ? refused({ fault: 'holds no number' }) : { fault: 'is empty' };
  if (found.length > 1) {
    const some = found.slice(0, 4).map((match) => shown(match[0]));
    const more = found.length > some.length ? '…' : '';
    return { fault: `holds ${found.length} numbers (${some.join(', ')}${more}), not exactly one` };
  }
  const [match, body = '', power = ''] = first;
  if (!finds(spellings.wellFormed[decimal], body)) {
    return {
      fault: `holds ${shown(body)}, which is not one number with the decimal mark "${decimal}"`,
    };
  }
  const before = tidy(bare.slice(0, first.index));
  const after = tidy(bare.slice(first.index + match.length));
  const [whole = '', fraction] = body.split(decimal);
  const statement = `${before.slice(before.lastIndexOf('=') + 1)}#${after}`;
  if (finds(spellings.mathematics, statement) || (fraction && finds(spellings.repeating, after))) {
    return refused(mathematics);
  }
  const [near, following] = [before.slice(-reach), after.slice(0, reach)];
  const sign = signOf(near, following);
  if (typeof sign !== 'string') return refused(sign);
  const unsigned = `${whole.replace(/\D/g, '') || '0'}${fraction ? `.${fraction}` : ''}`;
  const digits = `${sign}${unsigned}${power.replace('−', '-')}`;
  return { digits, scale: scaleOf(near, following, text) };
}
