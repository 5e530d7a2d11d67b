import { download, fileNameFor } from './download';
import type { Workbench } from './workbench';

const sliceMs = 12;

/** Downloads a suite and its cases, on which `goldsheet eval` gives the sheet's verdicts. */
export function exportForCi(workbench: Workbench): Promise<void> {
  return workbench.runJob('Exporting for CI', async ({ signal, report }) => {
    const dataset = workbench.draft.content;
    const [{ suiteFromDataset }, { zipSuite }] = await Promise.all([
      import('#core/evals/dataset-suite'),
      import('#core/evals/suite-zip'),
    ]);
    const parts: BlobPart[] = [];
    let casesWritten = 0;
    let sliceEnd = performance.now() + sliceMs;
    for (const bytes of zipSuite(suiteFromDataset(dataset), (lines) => (casesWritten += lines))) {
      parts.push(bytes);
      if (performance.now() < sliceEnd) continue;
      report(casesWritten, dataset.cases.length);
      await new Promise((resolve) => setTimeout(resolve));
      signal.throwIfAborted();
      sliceEnd = performance.now() + sliceMs;
    }
    const zip = new Blob(parts, { type: 'application/zip' });
    download(zip, fileNameFor(dataset.settings.name, '-ci.zip'));
  });
}
