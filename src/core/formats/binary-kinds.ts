import { ImportProblem } from './import-options';

const otherFormats: readonly (readonly [signature: string, kind: string])[] = [
  ['\x1f\x8b', 'compressed with gzip'],
  ['PAR1\x15', 'a Parquet file'],
  ['%PDF-', 'a PDF document'],
];

const startOf = (bytes: Uint8Array): string => String.fromCharCode(...bytes.subarray(0, 8));

export function isZip(bytes: Uint8Array): boolean {
  return startOf(bytes).startsWith('PK\x03\x04');
}

/** Names the files that are not text, so that none is blamed on its encoding. */
export function refuseBinary(bytes: Uint8Array): void {
  const start = startOf(bytes);
  const [, kind] = otherFormats.find(([signature]) => start.startsWith(signature)) ?? [];
  if (kind) throw new ImportProblem(`The file is ${kind}. Save its cases as CSV or JSONL.`);
  if (!start.startsWith('\xd0\xcf\x11\xe0')) return;
  // An encrypted .xlsx comes in the old format's container, whose parts are named in UTF-16.
  throw new ImportProblem(
    new TextDecoder('utf-16le').decode(bytes).includes('EncryptedPackage')
      ? 'The workbook is encrypted. Save a copy without its password.'
      : 'The file is an old Excel workbook (.xls). Save it as .xlsx or CSV.',
  );
}
