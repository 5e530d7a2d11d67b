import type { Question } from '#core/model/labels/questions';
import type { Alpha, Level } from '#core/stats/alpha';

export const fewCases = 30;

/** Rounded as it is shown, so that the words never contradict the figure. */
const rounded = (value: number): number => Number(value.toFixed(2)) || 0;

export function formatAlpha(alpha: Alpha | undefined): string {
  return alpha?.value === undefined ? '–' : rounded(alpha.value).toFixed(2);
}

/** The limits are Krippendorff's own: 0.8 to rely on the answers, and two thirds to use them. */
export function meaningOf(alpha: Alpha | undefined, shared: number): string {
  if (shared === 0) return 'Undefined: no case has two answers';
  if (!alpha) return 'Texts have no figure';
  if (alpha.value === undefined) return 'Undefined: every answer is the same';
  if (shared < fewCases) return `Too few to tell: aim for ${fewCases}`;
  const value = rounded(alpha.value);
  if (value >= 0.8) return 'Reliable';
  if (value >= 0.67) return 'Good enough for a first impression';
  return value > 0 ? 'Unreliable: clarify the guidelines' : 'No better than chance';
}

export function howCompared({ kind }: Question, ofScales: Level): string {
  switch (kind) {
    case 'choice':
      return 'Two answers are either the same or different (nominal).';
    case 'scale':
      return ofScales === 'interval'
        ? 'Each step of the scale counts the same, and near misses count less (interval).'
        : 'Only the order of the scale counts, and near misses count less (ordinal).';
    case 'tags':
      return 'Each tag counts as a yes or a no. Two people agree when all their tags do.';
    case 'preference':
      return 'A tie lies between the two variants, so it is a near miss of both (ordinal).';
    case 'text':
      return 'Two people agree only when they wrote the same text.';
  }
}
