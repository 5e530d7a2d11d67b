import { casePages, documentName } from '#core/sharing/documents';
import { FirstAnswers } from '#core/sharing/format/first-answers';
import type { Store } from './store/store';

/** The update that begins the document of someone who is about to join. */
export async function firstAnswersOf(
  store: Store,
  dataset: string,
  rater: string,
): Promise<{ update: Uint8Array; isEmpty: boolean }> {
  const answers = new FirstAnswers(rater);
  // Without its opening quote, since a search is slow that starts with the commonest byte.
  const named = JSON.stringify(rater).slice(1);
  const isNamedIn = ({ buffer, byteOffset, length }: Uint8Array): boolean =>
    Buffer.from(buffer, byteOffset, length).includes(named);
  for (let page = 0; page < casePages; page++) {
    const { updates } = await store.updates.read(documentName(dataset, { kind: 'cases', page }));
    // Most people are new to the dataset, and searching its bytes is far quicker than reading it.
    if (updates.some(isNamedIn)) answers.takeFrom(page, updates);
  }
  return { update: answers.finish(), isEmpty: answers.isEmpty };
}
