import { criterionSchema } from '../criterion';
import { openRunner } from '../runner';

export const columnsNamed = (...names) =>
  names.map((name, index) => ({ id: `c${index}`, order: `a${index}`, name }));

/** A function that grades an output against the column `want`. */
export async function graderOf(fields) {
  const config = criterionSchema.parse({ name: 'Test', ...fields });
  const run = await openRunner(config, columnsNamed('want'));
  return (text, want = '') => run({ text }, { c0: want });
}

export async function grade(fields, text, want) {
  return (await graderOf(fields))(text, want);
}

export const expected = { column: 'want' };
