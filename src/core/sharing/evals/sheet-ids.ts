// One browser can hold an eval or a run twice, as in a copy that was kept and one joined anew. A
// teammate's therefore has this dataset's id before its own.

export const localIdOf = (datasetId: string, shared: string): string => `${datasetId}-${shared}`;

export function sharedIdOf(datasetId: string, id: string): string {
  return id.startsWith(`${datasetId}-`) ? id.slice(datasetId.length + 1) : id;
}
