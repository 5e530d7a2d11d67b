import type { NewCase } from '#core/commands/cases';
import { addColumns } from '#core/commands/columns';
import { cutAfter } from '#core/commands/turns';
import { expectationsOf } from '#core/expected/expectations';
import { expectedNames, outputNames } from '#core/formats/column-roles';
import { repliesOf, type Conversation, type Turn } from '#core/model/conversation/conversation';
import { conversationIn } from '#core/model/conversation/read';
import { isSameOutput, lastReply } from '#core/model/conversation/reply';
import {
  cellOf,
  holdsOutputs,
  type Case,
  type CaseId,
  type Column,
  type ColumnId,
  type Output,
  type Rating,
} from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { failureModeOf } from '#core/model/labels/failure-label';
import { fingerprint } from '#core/model/fingerprint';
import { checkCellLength } from '#core/model/limits';
import { Problem } from '#core/model/problem';
import { isFingerprintOf, isStale, ratingsOf, type Rater } from '#core/model/labels/ratings';
import { sentProvenance, type Parcel, type Postmark } from './parcel';

/** DeepEval's name for what should have happened in a conversation. */
export const outcomeColumn = 'expected_outcome';

export interface TurnAddress {
  readonly id: CaseId;
  readonly column: ColumnId;
  /** Any message of the reply, by its place in the cell. */
  readonly path: Turn['path'];
}

/** A chat that ends with one of its replies, and what of its case is true of that reply. */
export interface Cut {
  readonly source: Case;
  readonly column: ColumnId;
  readonly text: string;
  /** The user's message, if there is one, and the reply. */
  readonly exchange: readonly Turn[];
  /** Counted from 1. */
  readonly number: number;
  readonly isLast: boolean;
  readonly output: Output;
  readonly ratings: Readonly<Record<string, Rating>>;
  readonly failureMode?: string;
  /** The filled columns besides the conversation: those that may go along, and those that do not. */
  readonly others: readonly Column[];
  readonly leftOut: readonly Column[];
}

/** What was said of the case, as far as it was said of its recorded last reply. */
function judgmentsOf(source: Case, output: Output): Pick<Cut, 'ratings' | 'failureMode'> {
  const judged = fingerprint(output.text);
  const isShown = !source.output || isSameOutput(source.output, output);
  const isOfReply = (given?: number): boolean =>
    isFingerprintOf(given, output) && !isFingerprintOf(given, source.output as Output);
  const ratings = ratingsOf(source).filter(({ rating }) =>
    isShown ? !isStale(rating, { ...source, output }) : isOfReply(rating.judged),
  );
  const isLabelled = isShown || isOfReply(source.failureModeFor);
  return {
    ratings: Object.fromEntries(ratings.map(({ rater, rating }) => [rater, { ...rating, judged }])),
    failureMode: isLabelled ? failureModeOf({ ...source, output }) : undefined,
  };
}

/** Expected values, outputs and fetched text were for the end of the chat. */
function describesTheEnd(draft: Draft, column: Column): boolean {
  return (
    expectationsOf(draft).some((each) => each.column === column) ||
    holdsOutputs(draft.settings, column.id) ||
    column.retrieval !== undefined ||
    expectedNames.test(column.name) ||
    outputNames.test(column.name)
  );
}

/**
 * A reply is taken whole, with all its calls and their results: a replay starts from the user's
 * message wherever in the reply the cut is, and half a reply is not what the user was given.
 */
export function cutAt(draft: Draft, { id, column, path }: TurnAddress): Cut {
  const source = draft.case(id);
  const whole = source && conversationIn(cellOf(source, column));
  const index = whole?.turns.findIndex((turn) => turn.path.join() === path.join()) ?? -1;
  const replies = whole ? repliesOf(whole) : [];
  const reply = replies.find(({ start, end }) => start <= index && index < end);
  if (!source || !whole || !reply) throw new Problem('That reply is no longer in the case.');

  const text = cutAfter(cellOf(source, column), reply.end - 1);
  const output = lastReply(conversationIn(text) as Conversation);
  const isLast = reply === replies.at(-1);
  const asked = whole.turns.slice(0, reply.start).findLast(({ role }) => role === 'user');
  const filled = draft.columns.filter((each) => each.id !== column && cellOf(source, each.id));
  const leftOut = isLast ? [] : filled.filter((each) => describesTheEnd(draft, each));
  return {
    source,
    column,
    text,
    exchange: [...(asked ? [asked] : []), ...whole.turns.slice(reply.start, reply.end)],
    number: replies.indexOf(reply) + 1,
    isLast,
    output,
    ...(isLast ? judgmentsOf(source, output) : { ratings: {} }),
    others: filled.filter((each) => !leftOut.includes(each)),
    leftOut,
  };
}

/** What the user says of the reply on sending it. */
export interface TurnNotes extends Pick<Rating, 'value' | 'feedback'> {
  /** What should have happened. */
  readonly outcome: string;
  readonly keepsOthers: boolean;
}

function ratingsWith(cut: Cut, rater: Rater, { value, feedback }: TurnNotes): Case['ratings'] {
  const { [rater.id]: own, ...others } = cut.ratings;
  if (own?.value === value && (own?.feedback ?? '') === (feedback ?? '')) return cut.ratings;
  if (!value && !feedback) return others;
  const rating: Rating = {
    ...(value && { value }),
    ...(feedback && { feedback }),
    judged: fingerprint(cut.output.text),
    time: Date.now(),
    ...(rater.name && { raterName: rater.name }),
  };
  return { ...others, [rater.id]: rating };
}

export function turnParcel(
  draft: Draft,
  cut: Cut,
  notes: TurnNotes,
  rater: Rater,
  postmark: Postmark,
): Parcel {
  const { source, output, failureMode } = cut;
  checkCellLength(notes.outcome, 'What should have happened');
  const existing = draft.columnNamed(outcomeColumn);
  const added = existing || !notes.outcome ? [] : addColumns(draft, [outcomeColumn]).columns;
  const outcome = existing ?? added[0];
  const kept = notes.keepsOthers ? cut.others.filter((column) => column !== outcome) : [];
  const quoted = source.quoted?.filter((id) => kept.some((column) => column.id === id));
  const ratings = ratingsWith(cut, rater, notes) ?? {};
  const made: NewCase = {
    cells: {
      ...Object.fromEntries(kept.map(({ id }) => [id, cellOf(source, id)])),
      ...(outcome && notes.outcome && { [outcome.id]: notes.outcome }),
      [cut.column]: cut.text,
    },
    ...(quoted?.length && { quoted }),
    output,
    ...(Object.keys(ratings).length > 0 && { ratings }),
    ...(failureMode && { failureMode, failureModeFor: fingerprint(output.text) }),
    provenance: sentProvenance(source, postmark, cut.number),
    ...(source.holdout && { holdout: true }),
  };
  const { settings, criteria } = draft;
  const isRun = settings.outputSource && settings.outputSource.kind !== 'column';
  const outputSource = { kind: 'column', column: cut.column, reply: 'last' } as const;
  return {
    settings: isRun ? settings : { ...settings, outputSource },
    columns: [...draft.columns, ...added],
    criteria,
    cases: [made],
    cutIn: cut.column,
  };
}
