import { TextDecoder, normalizeEncoding } from '@exodus/bytes/encoding-browser.js';
import { ImportProblem } from './import-options';
import { quote } from './table';

const encodings = [
  ['windows-1252', 'Windows-1252 (Western)'],
  ['utf-16le', 'UTF-16'],
  ['utf-16be', 'UTF-16 BE'],
  ['macintosh', 'Mac Roman'],
  ['windows-1250', 'Windows-1250 (Central European)'],
  ['windows-1251', 'Windows-1251 (Cyrillic)'],
  ['shift_jis', 'Shift JIS (Japanese)'],
  ['gb18030', 'GB18030 (Chinese)'],
  ['big5', 'Big5 (Chinese)'],
  ['euc-kr', 'EUC-KR (Korean)'],
  ['utf-8', 'UTF-8'],
] as const;

export function decode(bytes: Uint8Array, label = 'utf-8'): string {
  const encoding = normalizeEncoding(label);
  if (!encoding || encoding === 'replacement') {
    throw new ImportProblem(`${quote(label)} is not an encoding. Try windows-1252 or utf-16le.`);
  }
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw wrongEncoding(encoding);
  }
}

export function wrongEncoding(encoding = 'utf-8'): ImportProblem {
  return new ImportProblem(
    `The file is not ${encoding.toUpperCase()} text. Choose the encoding that it was saved in: Excel uses Windows-1252 for "CSV" and UTF-16 for "Unicode Text".`,
    encodings
      .filter(([other]) => other !== encoding)
      .map(([other, label]) => ({ label, options: { encoding: other } })),
  );
}
