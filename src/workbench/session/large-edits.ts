import { adopt } from '#core/model/adopt';
import { applyWhole } from '#core/model/apply-whole';
import { mostAtOnce, type Assignment, type Edit } from '#core/model/change';
import type { Draft } from '#core/model/draft';
import { Problem } from '#core/model/problem';
import type { Steps } from '#core/model/steps';
import type { Direction, Reversal, Reversing } from '#core/model/undo';
import { runJob, type Job } from './jobs';
import { notify } from './notices';
import type { Sheet } from './sheet';
import { nextTask } from './slices';
import { finishSteps, ifShort } from './steps';

// A large edit is made on a fork of the draft, in slices, so that Cancel has nothing to take back and
// nobody sees half of it. The sheet can be edited meanwhile, and the newer value stays.

/** It is started again on a fork if it proves long, so it must do nothing but make its edit. */
export type LongCommand<Made extends Edit = Edit> = (draft: Draft) => Steps<Made>;

export interface Performing {
  /** Cancels the edit, if it is still under way. */
  readonly signal?: AbortSignal;
  /** Work that the command waits for. It makes the edit a large one. */
  readonly prepare?: (job: Job) => Promise<void>;
}

interface Work extends Performing {
  readonly label: string;
  /** Changes the fork, and gives the edit as it took effect. */
  readonly apply: (fork: Draft) => Steps<Reversal>;
  /** Whether the edit may no longer be made. */
  readonly isDropped?: () => boolean;
  readonly record: (edit: Edit) => void;
  readonly onMade?: (edit: Reversal) => void;
  readonly isReversal?: boolean;
}

/** A stray key that is taken back must not take along a large edit that ended just after it. */
const isWanted = (): boolean => true;

function isLarge({ assignments }: Edit, { caseCount }: Draft): boolean {
  // Every output follows a new source.
  const isToAll = (each: Assignment): boolean =>
    each.to === 'setting' && each.field === 'outputSource';
  return assignments.length > mostAtOnce || (caseCount > mostAtOnce && assignments.some(isToAll));
}

/**
 * An edit makes several passes, over cases and then over values, and how many is not known. Each
 * fills a part of what is left of the bar, which therefore never goes back.
 */
function asOneShare(report: Job['report']): Job['report'] {
  let left = 1;
  let last = { done: 0, total: 0 };
  return (done, total = 1) => {
    if (last.total && (total !== last.total || done < last.done)) left *= 0.6;
    last = { done, total };
    report(1 - left + (0.4 * left * done) / total);
  };
}

/** Resolves with the edit as it took effect, or with nothing if it was cancelled or failed. */
async function onFork(sheet: Sheet, work: Work): Promise<Reversal | undefined> {
  const { draft } = sheet;
  const fork = draft.fork();
  const heard: (readonly Assignment[])[] = [];
  const hear = (assignments: readonly Assignment[]): void => void heard.push(assignments);
  const stop = sheet.subscribe({ onEdited: hear, onEditedElsewhere: hear });
  let made: Reversal | undefined;

  async function run({ signal, report }: Job): Promise<void> {
    if (work.prepare) await work.prepare({ signal, report });
    const { prepareFork } = await import('./prepare-fork');
    const edit = await finishSteps(work.apply(fork), signal, report);
    if (edit.assignments.length > mostAtOnce)
      await finishSteps(prepareFork(fork, sheet.verdicts), signal);
    const { generation } = sheet.persistence;
    const { stageParts, dropParts } = await sheet.storage.parts();
    signal.throwIfAborted();
    // Stored first, so that what is on screen is never more than one small write from being kept.
    const parts =
      edit.assignments.length > mostAtOnce
        ? await stageParts(sheet.id, edit, signal, report)
        : undefined;
    // Text still being typed is newer than the edit.
    sheet.finishTyping();
    if (
      sheet.draft !== draft ||
      sheet.persistence.generation !== generation ||
      work.isDropped?.()
    ) {
      if (parts) void dropParts(sheet.id, parts.id);
      throw new Problem(`The sheet changed during “${edit.label}”, which was not done. Try again.`);
    }
    const meanwhile = heard.flat();
    const left = adopt(draft, { ...work, ...edit, fork, meanwhile });
    const without: number[] = [];
    const assignments =
      left.size > 0
        ? edit.assignments.filter((each, at) => !(left.has(each) && without.push(at)))
        : edit.assignments;
    made = { label: edit.label, assignments, isPartial: edit.isPartial || left.size > 0 };
    work.record(made);
    sheet.publish(made, parts && { ...parts, without });
    if (meanwhile.length > 0) sheet.mendAfter(meanwhile);
    work.onMade?.(made);
    // The figures are counted again when the job ends, which must not add to this task.
    await nextTask();
  }

  const start = (job: Job): Promise<void> => run({ ...job, report: asOneShare(job.report) });
  await runJob(sheet, work.label, start, [], work.signal).finally(stop);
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
      onDone?.((result = made.assignments.length > 0 ? edit : undefined));
      if (made.isPartial)
        notify({ text: `“${made.label}” left out what was changed while it ran.`, sheet });
    },
  };
  await sheet.inTurn(async () => !!(await onFork(sheet, work)));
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
  void sheet.inTurn(async () => {
    const next = largeStep();
    const made = next
      ? await onFork(sheet, {
          label: direction === 'undo' ? 'Undoing' : 'Redoing',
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
