import { TextDecoder, normalizeEncoding } from '@exodus/bytes/encoding-browser.js';
import { encodings, ImportProblem } from '../import-options';
import { quote } from '../table';

export function decode(bytes: Uint8Array, label?: string): string {
  return decoderFor(label)(bytes, true);
}

/** Decodes a file's bytes part by part. A character may be cut between two. */
export function decoderFor(label = 'utf-8'): (bytes: Uint8Array, isLast: boolean) => string {
  const encoding = normalizeEncoding(label);
  if (!encoding || encoding === 'replacement') {
    throw new ImportProblem(`${quote(label)} is not an encoding. Try windows-1252 or utf-16le.`);
  }
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  return (bytes, isLast) => {
    try {
      decoder ??= new TextDecoder(encoding, { fatal: true });
      return decoder.decode(bytes, { stream: !isLast });
    } catch {
      throw wrongEncoding(encoding);
    }
  };
}

export function wrongEncoding(encoding = 'utf-8'): ImportProblem {
  return new ImportProblem(
    `The file is not ${encoding.toUpperCase()} text. Choose the encoding that it was saved in: Excel uses Windows-1252 for "CSV" and UTF-16 for "Unicode Text".`,
    encodings
      .filter(([other]) => other !== encoding)
      .map(([other, label]) => ({ label, options: { encoding: other } })),
  );
}
