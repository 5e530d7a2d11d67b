import { z } from 'zod';

const name = z.string().trim();
const guidance = z.string().optional();
/** With columns, it is about those cells of the case. Without, about each output. */
const columns = z.array(z.string().min(1), 'Give a list of columns, such as [question]').optional();

export const questionSchema = z.discriminatedUnion(
  'type',
  [
    z.strictObject({
      name,
      type: z.literal('scale'),
      min: z.number(),
      max: z.number(),
      low: z.string().optional(),
      high: z.string().optional(),
      columns,
      guidance,
    }),
    z.strictObject({
      name,
      type: z.enum(['choice', 'tags']),
      options: z.array(z.string(), 'Give a list, such as [formal, casual]'),
      columns,
      guidance,
    }),
    z.strictObject({ name, type: z.literal('text'), columns, guidance }),
    z.strictObject({
      name,
      type: z.literal('preference'),
      between: z.array(z.string()).length(2, 'Name two variants, such as [output, old]'),
      guidance,
    }),
  ],
  { error: 'A question needs a type, one of: scale, choice, tags, text, preference' },
);

export type SuiteQuestion = z.infer<typeof questionSchema>;
