import { navigate, useHashLocation } from 'wouter/use-hash-location';

// Routes live in the hash, so that any static host can serve the app.
export const sheetRoute = '/datasets/:id';

export function sheetPath(id: string): string {
  return `/datasets/${id}`;
}

export function useShownSheetId(): string | undefined {
  return /^\/datasets\/([^/]+)\/?$/.exec(useHashLocation()[0])?.[1];
}

export function goToSheet(id: string): void {
  navigate(sheetPath(id));
}

export const joinRoute = '/join/:secret?';

/** A team server's link that is pasted on the list opens in this app, not the server's. */
export function joinByPasting({ clipboardData }: ClipboardEvent): void {
  const state = clipboardData?.getData('text');
  if (state?.includes('/#/join/') && !document.querySelector('[role=dialog]'))
    navigate('/join', { state });
}

export const folderRoute = '/folder/*';

/** `suite` is its path from the served folder. */
export function folderPath(suite: string): string {
  return `/folder/${encodeURIComponent(suite)}`;
}

/** The router's own decoding would leave slashes encoded. */
export function useFolderPath(): string {
  const encoded = useHashLocation()[0].slice('/folder/'.length);
  try {
    return decodeURIComponent(encoded);
  } catch {
    return encoded;
  }
}

export const evalsRoute = '/datasets/:id/evals/:part?';

/** `part` is an eval's id, `runs`, `snapshots` or `deleted`. */
export function evalsPath(datasetId: string, part = ''): string {
  return `${sheetPath(datasetId)}/evals/${part}`;
}

export function goToEvals(datasetId: string, part?: string): void {
  navigate(evalsPath(datasetId, part));
}

export const comparisonRoute = '/datasets/:id/compare/:baseline/:candidate';

export function goToComparison(datasetId: string, baseline: string, candidate: string): void {
  navigate(`${sheetPath(datasetId)}/compare/${baseline}/${candidate}`);
}
