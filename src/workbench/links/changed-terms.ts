import { costsTokens } from '#core/grading/descriptors';
import type { Draft } from '#core/model/draft';
import { nextRunSource } from '#core/prompt/origin';
import { modelsCalled } from '#core/grading/models-called';
import { fetchedColumnTerm, termChangedBy } from '#core/sharing/paid-terms';
import { checkTerms, uncheckedTerms, type Work } from '#storage/sharing/unchecked-terms';
import { noticeStore, notify, notifyFailure } from '#workbench/session/notices';
import type { Sheet } from '#workbench/session/sheet';

const goOn = 'Run with the changes';

const listed = (items: readonly string[]): string => new Intl.ListFormat('en').format(items);

function callsOf({ settings, criteria }: Draft): string[] {
  const source = nextRunSource(settings);
  const prompt = source === 'prompt' ? settings.prompt : undefined;
  return modelsCalled(settings.models, [prompt], criteria);
}

/**
 * Starts work that has no dialog, unless a teammate has changed what it would send. It then says
 * what, and waits for a press. `column` is the key of the only column that the work is for.
 */
export async function startOnceChecked(
  sheet: Sheet,
  start: () => Promise<void>,
  column = '',
): Promise<void> {
  const criterion = sheet.draft.criterion(column);
  if (criterion && !costsTokens(criterion.config)) return start();
  const work = criterion ? 'grading' : 'outputs';
  const terms = await uncheckedTerms(sheet.id, work);
  if (Object.keys(terms).length === 0) return start();
  // The models that it names must be those of the changes that it names.
  await sheet.persistence.whenRead();
  const { draft } = sheet;
  const judge = draft.criterion(column);
  const called = judge
    ? modelsCalled(draft.settings.models, [], [judge])
    : [...new Set(draft.variants.flatMap(callsOf))];
  const calls = called.length > 0 ? ` It can call ${listed(called)}.` : '';
  const run = (): void =>
    void checkTerms(sheet.id, work, terms)
      .then(() => startOnceChecked(sheet, start, column))
      .catch(notifyFailure);
  notify({
    text: `Not started, since a teammate has changed ${listed(Object.keys(terms))}.${calls}`,
    actions: [{ label: goOn, run, isPaid: true }],
    sheet,
  });
}

/** For a press in a dialog that has shown this work as the draft now has it, but for its columns. */
export async function agreeToTerms(sheet: Sheet, work: Work): Promise<void> {
  // Its button would pay for the work a second time.
  if (noticeStore.getState().notice?.actions?.some(({ label }) => label === goOn))
    notify(undefined);
  let hasUnseen = false as boolean;
  const stop = sheet.subscribe({
    onEditedElsewhere(assignments, earlier) {
      hasUnseen ||= !!earlier || assignments.some((each) => termChangedBy(each, work));
    },
  });
  try {
    const { [fetchedColumnTerm]: notShown, ...terms } = await uncheckedTerms(sheet.id, work);
    // A change may have been stored that this tab has yet to read.
    sheet.persistence.catchUp();
    await sheet.persistence.whenRead();
    if (!hasUnseen && Object.keys(terms).length > 0) await checkTerms(sheet.id, work, terms);
  } finally {
    stop();
  }
}
