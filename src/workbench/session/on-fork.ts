import { adopt } from '#core/model/adopt';
import { mostAtOnce, type Assignment, type Edit } from '#core/model/change';
import type { Draft } from '#core/model/draft';
import { Problem } from '#core/model/problem';
import { atOnce, filtered, type Steps } from '#core/model/steps';
import type { Reversal } from '#core/model/undo';
import type { Job } from './jobs';
import { prepareFork } from './prepare-fork';
import type { Sheet } from './sheet';
import { nextTask } from './slices';
import { finishSteps } from './steps';

export interface Performing {
  /** Cancels the edit, if it is still under way. */
  readonly signal?: AbortSignal;
  /** Work that the command waits for. It makes the edit a large one. */
  readonly prepare?: (job: Job) => Promise<void>;
}

export interface Work extends Performing {
  readonly label: string;
  /** Changes the fork, and gives the edit as it took effect. */
  readonly apply: (fork: Draft) => Steps<Reversal>;
  /** Whether the edit may no longer be made. */
  readonly isDropped?: () => boolean;
  readonly record: (edit: Edit) => void;
  readonly onMade?: (edit: Reversal) => void;
  readonly isReversal?: boolean;
}

interface Forking {
  readonly draft: Draft;
  readonly fork: Draft;
  /** What the draft has taken since the fork was made. It goes on growing. */
  readonly heard: readonly (readonly Assignment[])[];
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

/** Makes the edit on the fork, stores it, and adopts it in one task. Gives it as it took effect. */
export async function finishOnFork(
  sheet: Sheet,
  work: Work,
  { draft, fork: first, heard }: Forking,
  job: Job,
): Promise<Reversal> {
  const { signal } = job;
  const report = asOneShare(job.report);
  const heardFrom = (start: number): Assignment[] =>
    ([] as Assignment[]).concat(...heard.slice(start));
  let fork = first;
  let caughtUp = 0;

  function* make(): Steps<Reversal> {
    let edit = yield* work.apply(fork);
    const meanwhile = heardFrom(0);
    // Weighing it against another large edit would be long too, so that is done on a second fork.
    if (meanwhile.length > mostAtOnce) {
      const forked = { ...work, ...edit, fork, meanwhile };
      [fork, caughtUp] = [draft.fork(), heard.length];
      const left = yield* adopt(fork, forked);
      const assignments = yield* filtered(edit.assignments, (each) => !left.has(each));
      edit = { ...edit, assignments, isPartial: edit.isPartial || left.size > 0 };
    }
    if (edit.assignments.length > mostAtOnce) yield* prepareFork(fork, sheet.verdicts);
    return edit;
  }

  if (work.prepare) await work.prepare({ signal, report });
  const edit = await finishSteps(make(), signal, report);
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
  if (sheet.draft !== draft || sheet.persistence.generation !== generation || work.isDropped?.()) {
    if (parts) void dropParts(sheet.id, parts.id);
    throw new Problem(`The sheet changed during “${edit.label}”, which was not done. Try again.`);
  }
  const left = atOnce(adopt(draft, { ...work, ...edit, fork, meanwhile: heardFrom(caughtUp) }));
  const meanwhile = heardFrom(0);
  const without: number[] = [];
  const assignments =
    left.size > 0
      ? edit.assignments.filter((each, at) => !(left.has(each) && without.push(at)))
      : edit.assignments;
  const made = { label: edit.label, assignments, isPartial: edit.isPartial || left.size > 0 };
  work.record(made);
  sheet.publish(made, parts && { ...parts, without });
  if (meanwhile.length > 0) sheet.mending.afterEdits(meanwhile);
  work.onMade?.(made);
  // The figures are counted again when the job ends, which must not add to this task.
  await nextTask();
  return made;
}
