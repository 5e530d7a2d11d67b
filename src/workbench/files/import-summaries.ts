import { createStore } from 'zustand/vanilla';
import type { ImportOptions } from '#core/formats/import-options';
import type { Kind } from '#core/formats/redaction/placeholders';
import type { Assignment } from '#core/model/change';
import { columnSourceOf } from '#core/model/dataset';
import type { Sheet } from '#workbench/session/sheet';
import type { ChosenFiles, ImportSummary } from '#workers/import-worker';

interface Import extends ImportSummary {
  readonly seemsToHold?: readonly Kind[];
  /** What was read, how and when, so that it can be read again. A linked suite has none. */
  readonly source?: {
    readonly files: ChosenFiles;
    readonly options: ImportOptions;
    /** An edit after this is the user's own work. */
    readonly time: number;
    readonly isRedacted: boolean;
  };
}

/** By dataset id, until it is dismissed or the page is closed. */
export const importSummaries = createStore<Partial<Record<string, Import>>>(() => ({}));

export function dismissImportSummary(datasetId: string): void {
  importSummaries.setState({ [datasetId]: undefined });
}

const layoutFields = ['width', 'outputWidth', 'hidden', 'pinned'];
const outputFields = ['outputSource', 'output', 'outputOutdated', 'outputDue'];

/** Whether the edit only lays the sheet out, or takes one of the summary's own offers. */
function isIncidental({ draft, undoLabels }: Sheet, assignments: readonly Assignment[]): boolean {
  if (undoLabels.undoLabel === 'spread into columns') return true;
  const areCopies = !draft.settings.outputSource || !!columnSourceOf(draft.settings);
  const fields = areCopies ? [...layoutFields, ...outputFields] : layoutFields;
  return assignments.every((each) => 'field' in each && fields.includes(each.field));
}

/** Keeps such edits from counting as work that a new reading must spare. Returns a function that stops. */
export function overlookIncidentalEdits(sheet: Sheet): () => void {
  let lastEdit = sheet.editedAt;
  return sheet.subscribe({
    onEditedElsewhere: () => (lastEdit = sheet.editedAt),
    onEdited: (assignments) => {
      const summary = importSummaries.getState()[sheet.id];
      if (summary?.source && lastEdit <= summary.source.time && isIncidental(sheet, assignments)) {
        const source = { ...summary.source, time: Math.max(summary.source.time, sheet.editedAt) };
        importSummaries.setState({ [sheet.id]: { ...summary, source } });
      }
      lastEdit = sheet.editedAt;
    },
  });
}
