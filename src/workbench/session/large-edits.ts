import { applyWhole } from '#core/model/edits/apply-whole';
import { mostAtOnce, type Assignment, type Edit } from '#core/model/change';
import type { Draft } from '#core/model/draft';
import type { Steps } from '#core/model/lists/steps';
import type { Direction, Reversal, Reversing } from '#core/model/edits/undo';
import { runJob, type Job } from './jobs';
import { noticeStore, notify } from './notices';
import type { Performing, Work } from './on-fork';
import type { Sheet } from './sheet';
import { ifShort } from './steps';

// A large edit is made on a fork of the draft, in slices, so that Cancel has nothing to take back and
// nobody sees half of it. The sheet can be edited meanwhile, and the newer value stays.

/** It is started again on a fork if it proves long, so it must do nothing but make its edit. */
export type LongCommand<Made extends Edit = Edit> = (draft: Draft) => Steps<Made>;

export type { Performing };

/** A large undo may end after a later key's checkpoint, and must stay when that key is retracted. */
const isWanted = (): boolean => true;

/** Cancels the large edit that is being made in a sheet. */
export const editsUnderWay = new WeakMap<Sheet, AbortController>();

const keysInUse = new Set<string>();

function isLarge({ assignments }: Edit, { caseCount }: Draft): boolean {
  // Every output follows a new source.
  const isToAll = (each: Assignment): boolean =>
    each.to === 'setting' && each.field === 'outputSource';
  return assignments.length > mostAtOnce || (caseCount > mostAtOnce && assignments.some(isToAll));
}

/** `Sheet.inTurn`, which tells the user if the job with this label is dropped. */
export function inTurn(
  sheet: Sheet,
  label: string,
  edit: () => Promise<boolean>,
  signal?: AbortSignal,
): Promise<void> {
  const onDropped = (): void => {
    const { notice } = noticeStore.getState();
    // The failure that caused this, or another dropped edit.
    const earlier = notice?.isError ? notice.text : '';
    const text = `“${label}” was not done: it was waiting for an edit that was cancelled or failed.`;
    if (!earlier.includes(text))
      notify({ text: `${earlier} ${text}`.trim(), isError: true, sheet });
  };
  return sheet.inTurn(edit, { signal, onDropped });
}

/** Resolves with the edit as it took effect, or with nothing if it was cancelled or failed. */
export async function onFork(sheet: Sheet, work: Work): Promise<Reversal | undefined> {
  const { draft } = sheet;
  const fork = draft.fork();
  const heard: (readonly Assignment[])[] = [];
  const hear = (assignments: readonly Assignment[]): void => void heard.push(assignments);
  const stop = sheet.subscribe({ onEdited: hear, onEditedElsewhere: hear });
  let made: Reversal | undefined;

  async function start(job: Job): Promise<void> {
    const { finishOnFork } = await import('./on-fork');
    made = await finishOnFork(sheet, work, { draft, fork, heard }, job);
  }

  const cancelled = new AbortController();
  editsUnderWay.set(sheet, cancelled);
  const signal = AbortSignal.any([cancelled.signal, work.signal ?? cancelled.signal]);
  await runJob(sheet, work.label, start, [], signal).finally(() => {
    stop();
    editsUnderWay.delete(sheet);
  });
  // Esc may have been meant for something else.
  if (!made && cancelled.signal.aborted)
    notify({ text: `“${work.label}” was cancelled, and changed nothing.`, sheet });
  return made;
}

/**
 * `Sheet.dispatch` for a command that may reach many cases. A small edit is made before this returns,
 * and a large one as a job with that label. Resolves with the edit if it changed anything. `onDone`
 * is given the same in the very task that makes it, and is not called after a Cancel or a refusal.
 */
export async function perform<Made extends Edit>(
  sheet: Sheet,
  label: string,
  command: LongCommand<Made>,
  onDone?: (edit: Made | undefined) => void,
  options: Performing = {},
): Promise<Made | undefined> {
  const key = options.key && `${sheet.id} ${options.key}`;
  if (key && keysInUse.has(key)) return undefined;
  sheet.finishTyping();
  let edit = options.prepare ? undefined : ifShort(command(sheet.draft));
  let result: Made | undefined;
  if (edit && !isLarge(edit, sheet.draft)) {
    result = sheet.dispatch(() => edit as Made);
    onDone?.(result);
    return result;
  }

  const work: Work = {
    ...options,
    label,
    *apply(fork) {
      edit = yield* command(fork);
      sheet.check(edit);
      const assignments = yield* applyWhole(fork, edit.assignments);
      return { label: edit.label, assignments, isPartial: false };
    },
    record: (step) =>
      step.assignments.length > 0 &&
      sheet.history.record({ ...step, isWanted: () => !options.signal?.aborted }),
    onMade(made) {
      result = made.assignments.length > 0 ? edit : undefined;
      onDone?.(result);
      if (made.isPartial)
        notify({ text: `“${made.label}” left out what was changed while it ran.`, sheet });
    },
  };
  if (key) keysInUse.add(key);
  await inTurn(sheet, label, async () => !!(await onFork(sheet, work)), options.signal).finally(
    () => key && keysInUse.delete(key),
  );
  return result;
}

/** Undoes or redoes: at once if the step is small, and else as a job, after any large edit. */
export function reverse(
  sheet: Sheet,
  direction: Direction,
  onDone: (reversal: Reversal | undefined) => unknown,
): void {
  sheet.finishTyping();
  const largeStep = (): Reversing | undefined => {
    const next = sheet.history.next(direction);
    return next && isLarge(next.step, sheet.draft) ? next : undefined;
  };
  if (!sheet.hasLargeEdit && !largeStep()) return void onDone(sheet[direction]());
  const label = direction === 'undo' ? 'Undoing' : 'Redoing';
  void inTurn(sheet, label, async () => {
    const next = largeStep();
    // The fork would lack any later result, which would then outlive its step.
    next?.freeze();
    const made = next
      ? await onFork(sheet, {
          label,
          apply: next.takeBack,
          isDropped: next.isDropped,
          record: (step) => next.record({ ...step, isWanted }),
          isReversal: true,
        })
      : sheet[direction]();
    await onDone(made);
    return !next || !!made;
  });
}
