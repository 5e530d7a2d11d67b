import { adopt, stillHolds } from '#core/model/edits/adopt';
import { mostAtOnce, type Assignment, type Edit } from '#core/model/change';
import type { Draft } from '#core/model/draft';
import { Problem } from '#core/model/problem';
import { atOnce, filtered, stepThrough, type Steps } from '#core/model/lists/steps';
import type { Reversal } from '#core/model/edits/undo';
import type { Job } from './jobs';
import { prepareFork } from './prepare-fork';
import type { Sheet } from './sheet';
import { nextTask } from './slices';
import { finishSteps } from './steps';

export interface Performing {
  /** Cancels the edit, if it is still under way. */
  readonly signal?: AbortSignal;
  /** While a large edit with this key waits or is made, another is ignored, as from a second click. */
  readonly key?: string;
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
  /** Where `heard` starts, for a later try. */
  readonly since?: number;
  readonly tries?: number;
}

/** Another tab that never stops folding would else keep an edit going for good. */
const mostTries = 3;

/** The command is not run again, since it would write over what has been typed since it was given. */
function* again(fork: Draft, edit: Reversal, { isReversal }: Work): Steps<Reversal> {
  const assignments: Assignment[] = [];
  yield* stepThrough(edit.assignments, (each) => {
    if (stillHolds(fork, each, isReversal)) assignments.push(...fork.apply([each]));
  });
  const isPartial = edit.isPartial || assignments.length < edit.assignments.length;
  return { ...edit, assignments, isPartial };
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
  { draft, fork: first, heard, since = 0, tries = 1 }: Forking,
  job: Job,
): Promise<Reversal> {
  const { signal } = job;
  const report = asOneShare(job.report);
  const heardFrom = (start: number): Assignment[] =>
    ([] as Assignment[]).concat(...heard.slice(start));
  let fork = first;
  let caughtUp = since;

  function* make(): Steps<Reversal> {
    let edit = yield* work.apply(fork);
    const meanwhile = heardFrom(since);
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
  const isVoid = sheet.persistence.generation !== generation || work.isDropped?.();
  if (isVoid || sheet.draft !== draft) {
    if (parts) void dropParts(sheet.id, parts.id);
    if (isVoid || tries === mostTries)
      throw new Problem(`The sheet changed during “${edit.label}”, which was not done. Try again.`);
    // Another tab has folded, so this one has read the dataset again.
    const fresh = { draft: sheet.draft, fork: sheet.draft.fork(), heard, since: heard.length };
    const apply: Work['apply'] = (on) => again(on, edit, work);
    const next = { ...work, prepare: undefined, apply };
    return finishOnFork(sheet, next, { ...fresh, tries: tries + 1 }, job);
  }
  const left = atOnce(adopt(draft, { ...work, ...edit, fork, meanwhile: heardFrom(caughtUp) }));
  const meanwhile = heardFrom(since);
  const without: number[] = [];
  const assignments =
    left.size > 0
      ? edit.assignments.filter((each, at) => !(left.has(each) && without.push(at)))
      : edit.assignments;
  const made = { label: edit.label, assignments, isPartial: edit.isPartial || left.size > 0 };
  work.record(made);
  sheet.publish(made, parts && { ...parts, without });
  if (meanwhile.length > 0) sheet.mending.afterEdits(meanwhile);
  // The edit was made without knowing what the other tab had changed.
  if (tries > 1) sheet.mending.afterEdits(assignments);
  work.onMade?.(made);
  // The figures are counted again when the job ends, which must not add to this task.
  await nextTask();
  return made;
}
