import type { Share } from './status';

export type LimitedRole = 'rater' | 'viewer';

/** The server has put an end to it, and what is left is an ordinary local copy. */
export function hasEnded({ stop }: Share): boolean {
  return ['revoked', 'gone', 'unknown'].includes(stop?.reason ?? '');
}

export function limitIn(share: Share | undefined): LimitedRole | undefined {
  const role = share && !hasEnded(share) && share.me.role;
  return role === 'rater' || role === 'viewer' ? role : undefined;
}
