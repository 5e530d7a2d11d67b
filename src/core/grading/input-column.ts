import type { Column } from '../dataset/model';

export const inputName = /^(?:user_)?(?:input|question|query|prompt|instruction)$/i;
const otherName =
  /(?:^|_)(?:id|index|output|answer|response|reply|completion|expected|reference|label|context)(?:_|$)/i;

/** The column that a model is shown as the case's input, unless the criterion names another. */
export function likelyInput(columns: readonly Column[]): Column | undefined {
  return (
    columns.find(({ name }) => inputName.test(name)) ??
    columns.find(({ name, retrieval }) => !retrieval && !otherName.test(name))
  );
}
