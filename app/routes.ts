import { navigate } from 'wouter/use-hash-location';

// Routes live in the hash, so that any static host can serve the app.
export const sheetRoute = '/datasets/:id';

export function sheetPath(id: string): string {
  return `/datasets/${id}`;
}

export function goToSheet(id: string): void {
  navigate(sheetPath(id));
}
