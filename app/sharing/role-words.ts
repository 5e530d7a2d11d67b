import type { LimitedRole } from '#core/sharing/link/role';

export const limits: Record<LimitedRole, { readonly name: string; readonly reason: string }> = {
  rater: {
    name: 'Can rate',
    reason: 'You can give your own ratings, feedback and answers in this dataset, but not edit it.',
  },
  viewer: { name: 'Can view', reason: 'You can view this dataset, but not edit or rate it.' },
};
