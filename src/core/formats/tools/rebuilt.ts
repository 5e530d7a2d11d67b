import { withColumns } from '#core/grading/column-references';
import type { Criterion } from '#core/model/dataset';
import { newId } from '#core/model/ids';
import type { Models } from '#core/model/models';
import { ordersBetween } from '#core/model/lists/order';
import type { Prompt } from '#core/model/prompt';
import { counted } from '#core/model/wording';
import { renameInPrompt } from '#core/prompt/prompt';

export type FoundCriterion = Pick<Criterion, 'config' | 'inferred'>;

/** What another tool's file holds besides cases. Its models are bound to no key. */
export interface Rebuilt<Each = Criterion> {
  readonly prompt?: Prompt;
  readonly models?: Models;
  readonly criteria: readonly Each[];
}

/** How a reader's templates and criteria refer to a field, whose column has no name yet. */
export function placeholder(fieldIndex: number): string {
  return `field_${fieldIndex}`;
}

/** Puts the columns' names in place of the placeholders. */
export function withColumnNames(
  { prompt, models, criteria }: Rebuilt<FoundCriterion>,
  data: readonly { readonly index: number; readonly column: { readonly name: string } }[],
): Rebuilt {
  const names = new Map(data.map(({ index, column }) => [placeholder(index), column.name]));
  const rename = (name: string): string => names.get(name) ?? name;
  const orders = ordersBetween(undefined, undefined, criteria.length);
  return {
    ...(prompt && { prompt: renameInPrompt(prompt, rename) }),
    ...(models && Object.keys(models).length > 0 && { models }),
    criteria: criteria.map((found, place) => ({
      ...found,
      id: newId(),
      order: orders[place] as string,
      config: withColumns(found.config, rename),
    })),
  };
}

/** The notice for a command that takes only the cases. */
export function leftBehind({ prompt, criteria }: Rebuilt = { criteria: [] }): string[] {
  const parts = [
    ...(prompt ? ['the prompt'] : []),
    ...(criteria.length > 0 ? [counted(criteria.length, 'criterion', 'criteria')] : []),
  ];
  if (parts.length === 0) return [];
  return [`Only the data is used here. Import the file in the app to get ${parts.join(' and ')}.`];
}
