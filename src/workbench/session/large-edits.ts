import { adopt } from '#core/model/adopt';
import { applyWhole } from '#core/model/apply-whole';
import { mostAtOnce, type Assignment, type Edit } from '#core/model/change';
import type { Draft } from '#core/model/draft';
import { Problem } from '#core/model/problem';
import { itemsPerStep, type Steps } from '#core/model/steps';
import type { Direction, Reversal, Reversing } from '#core/model/undo';
import { runJob, type Job } from './jobs';
import { notify } from './notices';
import type { Sheet } from './sheet';
import { finishSteps } from './steps';

// A large edit is made on a fork of the draft, in slices, so that Cancel has nothing to take back and
// nobody sees half of it. The sheet can be edited meanwhile, and the newer value stays.

/** It is started again on a fork if it proves long, so it must do nothing but make its edit. */
export type LongCommand<Made extends Edit = Edit> = (draft: Draft) => Steps<Made>;

interface Work {
  readonly label: string;
  /** Changes the fork, and gives the edit as it took effect. */
  readonly apply: (fork: Draft) => Steps<Reversal>;
  /** Whether the edit may no longer be made. */
  readonly isDropped?: () => boolean;
  readonly record: (edit: Edit) => void;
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

/** By a count and not by the clock, so that an edit takes the same path on every machine. */
function ifShort<Result>(steps: Steps<Result>): Result | undefined {
  for (let items = 0; items <= mostAtOnce; items += itemsPerStep) {
    const step = steps.next();
    if (step.done) return step.value;
  }
  return undefined;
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
    const edit = await finishSteps(work.apply(fork), signal, report);
    signal.throwIfAborted();
    // Text still being typed is newer than the edit.
    sheet.finishTyping();
    if (sheet.draft !== draft || work.isDropped?.())
      throw new Problem(`The sheet changed during “${edit.label}”, which was not done. Try again.`);
    const meanwhile = heard.flat();
    const left = adopt(draft, { ...work, ...edit, fork, meanwhile });
    const assignments =
      left.size > 0 ? edit.assignments.filter((each) => !left.has(each)) : edit.assignments;
    made = { label: edit.label, assignments, isPartial: edit.isPartial || left.size > 0 };
    work.record(made);
    sheet.publish(made);
    if (meanwhile.length > 0) sheet.mendAfter(meanwhile);
  }

  await runJob(sheet, work.label, run, []).finally(stop);
  return made;
}

/**
 * `Sheet.dispatch` for a command that may reach many cases. A small edit is made before this returns,
 * and a large one as a job with that label. Resolves with the edit if it changed anything.
 */
export async function perform<Made extends Edit>(
  sheet: Sheet,
  label: string,
  command: LongCommand<Made>,
): Promise<Made | undefined> {
  sheet.finishTyping();
  const short = ifShort(command(sheet.draft));
  if (short && !isLarge(short, sheet.draft)) return sheet.dispatch(() => short);

  let edit: Made | undefined;
  let made: Reversal | undefined;
  const work: Work = {
    label,
    *apply(fork) {
      edit = yield* command(fork);
      sheet.check(edit);
      const assignments = yield* applyWhole(fork, edit.assignments);
      return { label: edit.label, assignments, isPartial: false };
    },
    record: (step) => step.assignments.length > 0 && sheet.history.record({ ...step, isWanted }),
  };
  await sheet.inTurn(async () => !!(made = await onFork(sheet, work)));
  if (made?.isPartial)
    notify({ text: `“${made.label}” left out what was changed while it ran.`, sheet });
  return made?.assignments.length ? edit : undefined;
}

/** Undoes or redoes: at once if the step is small, and else as a job, after any large edit. */
export function reverse(
  sheet: Sheet,
  direction: Direction,
  onDone: (reversal: Reversal | undefined) => void,
): void {
  sheet.finishTyping();
  const largeStep = (): Reversing | undefined => {
    const next = sheet.history.next(direction);
    return next && isLarge(next.step, sheet.draft) ? next : undefined;
  };
  if (!sheet.hasLargeEdit && !largeStep()) return onDone(sheet[direction]());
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
    onDone(made);
    return !next || !!made;
  });
}
