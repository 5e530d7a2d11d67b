import { nextTask } from '#workbench/session/slices';

const partSize = 2000;

/** For edits of many cases that are not undone, and need not be stored all or nothing. */
export async function editInParts<Item>(
  items: readonly Item[],
  edit: (part: Item[]) => void,
): Promise<void> {
  for (let at = 0; at < items.length; at += partSize) {
    if (at > 0) await nextTask();
    edit(items.slice(at, at + partSize));
  }
}
