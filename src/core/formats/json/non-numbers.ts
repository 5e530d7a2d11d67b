import { counted } from '#core/model/wording';
import { onLines } from '../table';

/** As Python, NumPy, C and JavaScript print what JSON has no word for. */
const spelled = '(?:NaN|nan|Infinity|inf)';
const unsigned = String.raw`${spelled}(?=\s*[,}\]])`;

interface Found {
  count: number;
  readonly lines: number[];
}

/** Whether it takes the next line to tell if the text's last word stands in a value's place. */
export function mayEndInNonNumber(text: string): boolean {
  return new RegExp(`${spelled}$`).test(text.trimEnd().slice(-'Infinity'.length));
}

/** Puts `null` for each NaN, and each infinity in quotes. Lines keep their numbers. */
export class NonNumbers {
  private readonly nans: Found = { count: 0, lines: [] };
  private readonly infinities: Found = { count: 0, lines: [] };

  replacedIn(text: string, firstLine = 1): string {
    if (!new RegExp(unsigned).test(text)) return text;
    const pieces: string[] = [];
    let copied = 0;
    let line = firstLine;
    let isInString = false;
    const tokens = new RegExp(`["\n]|\\\\.|[-+]?${unsigned}`, 'g');
    for (const { 0: token, index } of text.matchAll(tokens)) {
      if (token === '"') isInString = !isInString;
      else if (token === '\n') {
        line++;
        // A quote left open is its own line's fault alone.
        isInString = false;
      } else if (!isInString && !token.startsWith('\\')) {
        const isNan = /nan/i.test(token);
        const found = isNan ? this.nans : this.infinities;
        found.count++;
        if (found.lines.at(-1) !== line) found.lines.push(line);
        pieces.push(text.slice(copied, index), isNan ? 'null' : `"${token}"`);
        copied = index + token.length;
      }
    }
    return pieces.join('') + text.slice(copied);
  }

  notices(): string[] {
    const notice = ({ count, lines }: Found, what: string, result: string): string[] =>
      count > 0 ? [`Read ${counted(count, what)} as ${result} (${onLines(lines)}).`] : [];
    return [
      ...notice(this.nans, 'NaN value', 'empty'),
      ...notice(this.infinities, 'infinite number', 'text'),
    ];
  }
}

export function withoutNonNumbers(text: string): { text: string; notices: string[] } {
  const found = new NonNumbers();
  return { text: found.replacedIn(text), notices: found.notices() };
}
