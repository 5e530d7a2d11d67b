// Which of the edits that no sheet shows concern one member, and how they are told.
import type { Draft } from '#core/model/draft';
import { counted, quoted } from '#core/model/wording';
import type { Deletion } from './deletion';
import { mayWrite } from '../documents';
import type { Findings, Share } from '../link/status';
import { placeText, presentValue } from './places';
import type { Loss, Skipped } from '../reading/read-item';

export type Finding = Loss | Skipped;
export const isLoss = (finding: Finding): finding is Loss => 'key' in finding;

export interface LostEdits {
  /** The member's own, the latest first. */
  readonly overwritten: readonly Loss[];
  /** For an editor everybody's, since any editor can bring them back. */
  readonly deleted: readonly { readonly deletion: Deletion; readonly losses: readonly Loss[] }[];
  readonly skipped: readonly Skipped[];
}

/** The same after a reload. An edit that is lost again in another way gets another. */
export function keyOf(finding: Finding): string {
  if (isLoss(finding)) return `${finding.key} ${finding.deletion?.time ?? ''}`;
  return JSON.stringify([finding.kind, finding.id, finding.path, finding.by, finding.cause]);
}

/** An autosave that crossed a teammate's, where its author went on to finish the text. */
function isFinishedSince(draft: Draft, loss: Loss): boolean {
  if (loss.lostTo !== loss.by || typeof loss.value !== 'string') return false;
  const present = presentValue(draft, loss);
  return typeof present === 'string' && present.startsWith(loss.value);
}

export function lostEditsOf(
  { losses, skipped }: Findings,
  { me }: Share,
  draft: Draft,
  dismissed: ReadonlySet<string>,
): LostEdits {
  const isEditor = mayWrite(me, { kind: 'setup' });
  const overwritten: Loss[] = [];
  const deleted = new Map<string, { deletion: Deletion; losses: Loss[] }>();
  for (const loss of losses.toSorted((a, b) => b.time - a.time)) {
    const { deletion, cause, kind, by } = loss;
    if (dismissed.has(keyOf(loss))) continue;
    if (!deletion) {
      if (by === me.id && !isFinishedSince(draft, loss)) overwritten.push(loss);
      continue;
    }
    const wasLostBefore = cause === 'overwritten' && deletion.kind === kind;
    if (by !== me.id && (!isEditor || wasLostBefore)) continue;
    const item = `${deletion.kind} ${deletion.id}`;
    const group = deleted.get(item) ?? { deletion, losses: [] };
    group.losses.push(loss);
    deleted.set(item, group);
  }
  const distinct = new Map(skipped.map((each) => [keyOf(each), each]));
  return {
    overwritten,
    deleted: [...deleted.values()],
    skipped: [...distinct].flatMap(([key, each]) => (dismissed.has(key) ? [] : each)),
  };
}

/** Those that the member made, or that their deletion took. */
export function findingsInvolving(lost: LostEdits, { me }: Share): Finding[] {
  const deleted = lost.deleted.flatMap(({ losses }) => losses);
  return [
    ...lost.overwritten,
    ...deleted.filter(({ by, deletion }) => [by, deletion?.by].includes(me.id)),
    ...lost.skipped.filter(({ by }) => by === me.id),
  ];
}

/** As a sentence's subject. */
export function memberName({ me, members }: Share, id: string | undefined): string {
  return id === me.id ? 'You' : (members.find((each) => each.id === id)?.name ?? 'Someone');
}

export function deletedThing({ kind, name }: Deletion): string {
  return name ? `the ${kind} ${quoted(name)}` : `a ${kind}`;
}

/** Of one or more of `findingsInvolving`. It quotes no value, which “Label first” may be hiding. */
export function noticeOf(findings: readonly Finding[], share: Share, draft: Draft): string {
  const [first] = findings as [Finding];
  const name = (id: string): string => memberName(share, id);
  const deletion = isLoss(first) && first.deletion;
  if (deletion && findings.every((each) => isLoss(each) && each.deletion?.id === deletion.id)) {
    const thing = `a ${deletion.kind}`;
    if (first.by !== share.me.id) return `${name(first.by)} had edited ${thing} that you deleted.`;
    return `${name(deletion.by)} deleted ${thing} that you had edited.`;
  }
  if (findings.length > 1) {
    const edits = counted(findings.length, 'edit');
    return findings.every((each) => isLoss(each) && !each.deletion)
      ? `${edits} of yours were overwritten.`
      : `${edits} crossed someone else’s, and are not in the sheet.`;
  }
  const place = placeText(draft, first);
  if (!isLoss(first)) return `Your edit of ${place} was left out: ${first.cause}.`;
  const winner = first.lostTo === first.by ? 'Another edit of yours' : name(first.lostTo);
  return `${winner} overwrote your edit of ${place}.`;
}
