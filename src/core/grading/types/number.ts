import { z } from 'zod';
import { isWithin } from '../decimal';
import { commonFields, expected } from '../fields';
import { broken, failed, type Grader, passed, shown } from '../grader';
import { readNumber } from '../read-number';

export const schema = z.strictObject({
  type: z.literal('number'),
  ...commonFields,
  expected,
  tolerance: z.number().min(0, 'Must be 0 or more').optional(),
  decimal: z.enum(['.', ',']).optional(),
});

export function createGrader(config: z.infer<typeof schema>): Grader {
  const { tolerance = 0, decimal = '.' } = config;
  // A number in the suite file has a point, whatever the outputs use.
  const isLiteral = [config.expected.value].flat().every((value) => typeof value === 'number');
  const margin = tolerance ? ` ± ${tolerance}` : '';
  const same = passed(`${tolerance ? `Within ${tolerance} of` : 'Equals'} the expected number`);
  return {
    grade(output, expectedText) {
      const wanted = readNumber(expectedText, isLiteral ? '.' : decimal);
      if ('fault' in wanted) return broken(`The expected value ${wanted.fault}`);
      const got = readNumber(output, decimal);
      if ('fault' in got) return failed(`The output ${got.fault}`);
      if (isWithin(got.digits, wanted.digits, tolerance)) return same;
      return failed(`Expected ${shown(wanted.digits)}${margin}, got ${shown(got.digits)}`);
    },
  };
}
