import { z } from 'zod';
import type { Grader } from './grader';
import * as contains from './types/contains';
import * as equals from './types/equals';
import * as javascript from './types/javascript';
import * as json from './types/json';
import * as jsonMatch from './types/json-match';
import * as length from './types/length';
import * as number from './types/number';
import * as regex from './types/regex';
import * as similarity from './types/similarity';

/** Each type is one file with a `schema` and a `createGrader`. */
const criterionTypes = {
  equals,
  contains,
  regex,
  number,
  json,
  'json-match': jsonMatch,
  similarity,
  length,
  javascript,
};

export type CriterionType = keyof typeof criterionTypes;
type TypeSchema = (typeof criterionTypes)[CriterionType]['schema'];

const schemas = Object.values(criterionTypes).map((type) => type.schema);

export const criterionSchema = z.discriminatedUnion(
  'type',
  schemas as [TypeSchema, ...TypeSchema[]],
  {
    error: `A criterion needs a type, one of: ${Object.keys(criterionTypes).join(', ')}`,
  },
);

export type CriterionConfig = z.infer<typeof criterionSchema>;
export type ConfigOf<Type extends CriterionType> = Extract<CriterionConfig, { type: Type }>;

const factories: {
  [Type in CriterionType]: { createGrader: (config: ConfigOf<Type>) => Grader | Promise<Grader> };
} = criterionTypes;

export function createGrader<Type extends CriterionType>(
  config: ConfigOf<Type> & { type: Type },
): Grader | Promise<Grader> {
  return factories[config.type].createGrader(config);
}
