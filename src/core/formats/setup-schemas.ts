// Variants, questions and answers, as backups and exports hold them.
import { z } from 'zod';
import { limits } from '#core/model/limits';

const id = z.string().min(1);
const text = z.string().optional();
export const time = z.number().min(0).max(8.64e15);
export const orderKey = /^[A-Za-z][A-Za-z\d]+$/;
export const ordered = { id, order: z.string().regex(orderKey) };

/** It is part of the keys of columns and verdicts. */
export const variantId = z.string().regex(/^(?!__proto__$)[\w-]+$/);
export const variantShape = { id: variantId, name: id, keptAt: time.optional() };

const subject = z.discriminatedUnion('about', [
  z.object({ about: z.literal('output') }),
  z.object({ about: z.literal('case'), columns: z.array(z.string()) }),
  z.object({ about: z.literal('pair'), between: z.tuple([variantId, variantId]) }),
]);

const form = z.discriminatedUnion('kind', [
  z
    .object({ kind: z.literal('scale'), min: z.int(), max: z.int(), low: text, high: text })
    .refine(
      ({ min, max }) => min < max && max - min < limits.scalePoints,
      `a scale has 2 to ${limits.scalePoints} points`,
    ),
  z.object({ kind: z.enum(['choice', 'tags']), options: z.array(id).min(1).max(limits.options) }),
  z.object({ kind: z.enum(['text', 'preference']) }),
]);

/** Without its `order`. */
export const questionSchema = z
  .object({ id, name: id, guidance: text, width: z.number().optional() })
  .and(subject)
  .and(form)
  .refine(
    ({ about, kind }) => (about === 'pair') === (kind === 'preference'),
    'only a preference is about a pair of outputs',
  );

export const answerSchema = z.object({
  value: z.union([z.number(), z.string(), z.array(z.string())]).optional(),
  feedback: text,
  judged: z.number(),
  raterName: text,
  time: time.optional(),
  settledBy: text,
});
