import { z } from 'zod';
import type { Verdict } from '#core/model/verdict';
import { counted } from '#core/model/wording';
import { editDistance } from '../edit-distance';
import { commonFields, expected, share, wholeNumber } from '../fields';
import { failed, type Grader, measured, passed } from '../grader';
import { bleu, rougeL, tokenF1 } from '../overlap';
import { foldWidth, tokens } from '../text';

export const schema = z
  .strictObject({
    type: z.literal('similarity'),
    ...commonFields,
    expected,
    method: z.enum(['levenshtein', 'token-f1', 'rouge-l', 'bleu']).optional(),
    threshold: share.optional(),
    maxDistance: wholeNumber.optional(),
  })
  .refine((it) => it.maxDistance === undefined || (it.method ?? 'levenshtein') === 'levenshtein', {
    error: 'maxDistance goes with the levenshtein method only',
    path: ['maxDistance'],
  })
  .refine((it) => it.maxDistance === undefined || it.threshold === undefined, {
    error: 'Give either threshold or maxDistance',
    path: ['maxDistance'],
  });

const methods = {
  levenshtein: { label: 'Similarity' },
  'token-f1': { label: 'Token F1', measure: tokenF1 },
  'rouge-l': { label: 'ROUGE-L', measure: rougeL },
  bleu: { label: 'BLEU', measure: bleu },
};

export function createGrader(config: z.infer<typeof schema>): Grader {
  const { threshold = 0.5, maxDistance } = config;
  const method = methods[config.method ?? 'levenshtein'];
  // Scores are ratios of small numbers, so most of them come up again and again.
  const known = new Map<number, Verdict>();

  function remember(key: number, verdict: Verdict): Verdict {
    if (known.size < 10_000) known.set(key, verdict);
    return verdict;
  }
  const verdictFor = (score: number): Verdict =>
    known.get(score) ?? remember(score, measured(method.label, score, threshold));
  function verdictWithin(most: number, edits: number, score: number): Verdict {
    const reason = `${counted(edits, 'edit')} away; the limit is ${most}`;
    return edits <= most ? passed(reason, score) : failed(reason, score);
  }

  return {
    grade(output, expectedText) {
      const got = foldWidth(output.trim());
      const wanted = foldWidth(expectedText.trim());
      if ('measure' in method) {
        if (got === wanted) return verdictFor(1);
        const [a, b] = [tokens(got), tokens(wanted)];
        return verdictFor(a.length > 0 && b.length > 0 ? method.measure(a, b) : 0);
      }
      const { edits, longer } = editDistance(got, wanted);
      const score = longer > 0 ? 1 - edits / longer : 1;
      if (maxDistance === undefined) return verdictFor(score);
      // One number for each pair, since there are never more edits than letters.
      const pair = longer * (longer + 1) + edits;
      return known.get(pair) ?? remember(pair, verdictWithin(maxDistance, edits, score));
    },
  };
}
