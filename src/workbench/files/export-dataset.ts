import { oversizeWarning } from '#core/formats/bytes/file-size';
import type { ExportFormat } from '#core/formats/export';
import type { ExportSource } from '#core/formats/export-source';
import type { GoldenMapping } from '#core/formats/golden/golden-fields';
import { inSlices } from '#workbench/session/slices';
import type { Workbench } from '#workbench/session/workbench';
import { afterHandOver, download, fileNameFor } from './download';

interface ExportChoices {
  /** Only the cases and columns on screen, in their order there. */
  readonly viewOnly?: boolean;
  readonly mapping?: GoldenMapping;
}

/**
 * Writes from memory in short slices. A worker would have to be sent every case, or read the
 * database, which lacks the edits that matter most: those that could not be saved.
 */
export function exportDataset(
  workbench: Workbench,
  format: ExportFormat | 'xlsx',
  { viewOnly, mapping }: ExportChoices = {},
): Promise<void> {
  return workbench.runJob('Exporting', async ({ signal, report }) => {
    const { extension, mediaType, write } = await writerFor(format, mapping);
    const asSeenBy = await viewpointOf(workbench);
    await workbench.sheet.whenEdited(signal);
    signal.throwIfAborted();
    const { draft, verdicts, viewer, state } = workbench.main;
    const cases = viewOnly ? draft.casesWith(state.viewIds) : draft.cases;
    const { settings, columns } = draft;
    let written = 0;
    let unpackedSize: number | undefined;
    const warnings: string[] = [];
    const source: ExportSource = {
      cases,
      columns: columns.filter(({ hidden }) => !viewOnly || !hidden),
      settings,
      criteria: draft.criteria,
      verdictOf: (criterion, id, variant) =>
        (variant ? verdicts.of(variant) : verdicts).get(criterion, id),
      viewer,
      warn: (text) => warnings.push(text),
    };
    const chunks = write(
      asSeenBy(source),
      (count) => (written = count),
      (bytes) => (unpackedSize = bytes),
    );
    const parts: Blob[] = [];
    await inSlices(chunks, signal, (slice) => {
      parts.push(new Blob(slice));
      report(written, cases.length);
    });
    const name = fileNameFor(settings.name, `${viewOnly ? '-view' : ''}.${extension}`);
    const file = new File(parts, name, { type: mediaType });
    download(file, name);
    const moment = { sheet: workbench.sheet, setup: { settings, columns } };
    afterHandOver(({ rememberFile }) => rememberFile(moment, 'exported', { file, name: '' }));
    const text = warnings.concat(oversizeWarning(file.size, unpackedSize) ?? []).join(' ');
    if (text) workbench.notify({ text, isError: true });
  });
}

/** A shared dataset is exported alike by all of its members. */
async function viewpointOf({
  rater,
  state: { share },
}: Workbench): Promise<(source: ExportSource) => ExportSource> {
  if (share && !share.stop) {
    const { commonExport } = await import('#core/sharing/common-export');
    return (source) => commonExport(source, share.members);
  }
  const { signed } = await import('#core/model/labels/answer-sets');
  return (source) => ({ ...source, cases: source.cases.map((each) => signed(each, rater)) });
}

interface Writer {
  readonly extension: string;
  readonly mediaType: string;
  readonly write: (
    source: ExportSource,
    onProgress: (count: number) => void,
    onUnpackedSize: (bytes: number) => void,
  ) => Iterable<BlobPart>;
}

async function writerFor(format: ExportFormat | 'xlsx', mapping?: GoldenMapping): Promise<Writer> {
  if (format === 'xlsx') {
    const { writeXlsx, xlsxMediaType } = await import('#core/formats/xlsx/write-xlsx');
    return { extension: 'xlsx', mediaType: xlsxMediaType, write: writeXlsx };
  }
  const { exportFile, exportFormats } = await import('#core/formats/export');
  return {
    ...exportFormats[format],
    write: (source, onProgress) => exportFile(format, source, mapping, onProgress),
  };
}
