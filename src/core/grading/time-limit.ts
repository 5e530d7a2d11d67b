import type { Verdict } from './verdict';

/** How long a script may run for one case before its sandbox stops it. */
export const scriptLimitMs = 800;

/** How long one case may hold the thread before it is stopped from outside. */
export const caseLimitMs = 1000;

export const timedOut: Verdict = {
  status: 'error',
  reason:
    'Grading took more than a second and was stopped. Look for an endless loop, a regex with nested repetition such as (a+)+, or a very long text',
};
