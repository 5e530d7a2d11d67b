import { unknownRater } from '#core/commands/incoming/incoming';
import type { RaterId } from '#core/model/dataset';
import { settlement } from '#core/model/labels/ratings';

export type RaterNames = ReadonlyMap<RaterId, string | undefined>;

/** An id is either a profile's, which tells a reader nothing, or the name that a file gave. */
export function isAnonymous(id: RaterId): boolean {
  return id === unknownRater || id.startsWith('rater-');
}

export function raterLabel(id: RaterId, name: string | undefined, viewer: RaterId): string {
  if (id === viewer) return 'You';
  if (id === settlement) return 'Settlement';
  return name ?? (isAnonymous(id) || !id ? `Unnamed rater ${id.slice(-4)}`.trim() : id);
}
