import { strToU8, Zip, ZipDeflate } from 'fflate';
import { suiteFileNames, type SuiteTexts } from './dataset-suite';

// A zip holds local time, so this is the same in every time zone.
const earliestZipDate = new Date(1980, 0, 1, 12);

/** The zip's bytes, a little at a time. The same suite always gives the same bytes. */
export function* zipSuite(
  { suite, cases }: SuiteTexts,
  onCases?: (count: number) => void,
): Generator<Uint8Array<ArrayBuffer>> {
  const ready: Uint8Array<ArrayBuffer>[] = [];
  const zip = new Zip((error, bytes) => {
    if (error) throw error;
    ready.push(bytes);
  });
  function addFile(name: string): ZipDeflate {
    const file = new ZipDeflate(name);
    file.mtime = earliestZipDate;
    zip.add(file);
    return file;
  }

  addFile(suiteFileNames.suite).push(strToU8(suite), true);
  const casesFile = addFile(suiteFileNames.cases);
  for (const lines of cases) {
    casesFile.push(strToU8(lines));
    onCases?.(lines.split('\n').length - 1);
    yield* ready.splice(0);
  }
  casesFile.push(new Uint8Array(), true);
  zip.end();
  yield* ready;
}
