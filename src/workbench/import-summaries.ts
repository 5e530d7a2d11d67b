import type { ImportSummary } from '#workers/import-worker';
import { createStore } from 'zustand/vanilla';

/** By dataset id, until it is dismissed or the page is closed. */
export const importSummaries = createStore<Partial<Record<string, ImportSummary>>>(() => ({}));

export function dismissImportSummary(datasetId: string): void {
  importSummaries.setState({ [datasetId]: undefined });
}
