import { z } from 'zod';
import { compileRegex } from '../extract';
import { commonFields, refusing } from '../fields';
import { clipped, failed, type Grader, passed } from '../grader';
import { composed } from '../text';

function regexOf({ pattern, flags = '' }: { pattern: string; flags?: string }): RegExp {
  return compileRegex(composed(pattern), flags);
}

export const schema = z
  .strictObject({
    type: z.literal('regex'),
    ...commonFields,
    pattern: z.string().min(1, 'Enter a regular expression'),
    flags: z.string().optional(),
  })
  .superRefine(refusing(regexOf, 'pattern'));

export function createGrader(config: z.infer<typeof schema>): Grader {
  const regex = regexOf(config);
  const spelled = `/${clipped(config.pattern, 80)}/${config.flags ?? ''}`;
  const match = passed(`Matches ${spelled}`);
  const noMatch = failed(`Does not match ${spelled}`);
  return {
    grade(output) {
      // With the g or y flag, a regex would go on from where it stopped in the previous case.
      regex.lastIndex = 0;
      return regex.test(composed(output)) ? match : noMatch;
    },
  };
}
