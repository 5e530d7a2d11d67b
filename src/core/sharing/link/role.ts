import { isCutOff, type Share } from './status';

export type LimitedRole = 'rater' | 'viewer';

export function limitIn(share: Share | undefined): LimitedRole | undefined {
  const role = share && !isCutOff(share) && share.me.role;
  return role === 'rater' || role === 'viewer' ? role : undefined;
}
