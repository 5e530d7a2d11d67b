import { CaseCounts } from '#core/model/case-counts';
import type { Case } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { isHeld } from '#core/model/edits/following';
import { stepThrough, type Steps } from '#core/model/lists/steps';
import { formatCount } from '#core/model/wording';
import { runSourceOf } from './origin';

const makers = ['prompt', 'request', 'command', 'copied'] as const;

/** `due`: work is marked on the case, which in the first variant's draft is any variant's work. */
type Label = (typeof makers)[number] | 'unmade' | 'held' | 'due' | 'dealt' | 'generated';

const isDue = (own: Pick<Case, 'outputDue' | 'gradingDue'> | undefined): unknown =>
  own?.outputDue ?? own?.gradingDue;

function labelsOf(each: Case): Label[] {
  const isMade = each.output && each.output.error === undefined;
  const labels: Label[] = [isMade ? (runSourceOf(each) ?? 'copied') : 'unmade'];
  if (isHeld(each)) labels.push('held');
  if (each.fetchDue ?? isDue(each) ?? (each.others && Object.values(each.others).some(isDue)))
    labels.push('due');
  if (each.assignedTo?.length) labels.push('dealt');
  if (each.provenance?.source === 'generated') labels.push('generated');
  return labels;
}

const tallies = new WeakMap<Draft, CaseCounts<Label>>();

function countsOf(draft: Draft): CaseCounts<Label> {
  const counts = tallies.get(draft) ?? new CaseCounts(labelsOf);
  tallies.set(draft, counts);
  return counts;
}

/** Makes the next `tally` quick, which after a change to every case it is not. */
export function tallying(draft: Draft): Steps<void> {
  return stepThrough(countsOf(draft).counting(draft.cases), () => undefined);
}

/** For what is looked up after every edit: it reads only the cases that changed since last time. */
export function tally(draft: Draft, label: Label): number {
  const counts = countsOf(draft);
  counts.count(draft.cases);
  return counts.of(label);
}

/** How many cases have an output, and what made them. Unset until there is an output or a source. */
export function describeOrigins(draft: Draft): string | undefined {
  const { outputSource: source, reportedSource } = draft.settings;
  const column = source?.kind === 'column' && draft.columnTitle(source.column);
  const parts = makers.flatMap((kind) => {
    const count = tally(draft, kind);
    const from = kind === 'copied' ? column : `the ${kind}`;
    return count > 0 ? [{ count, words: from ? `from ${from}` : 'recorded' }] : [];
  });
  const filled = draft.caseCount - tally(draft, 'unmade');
  if (filled === 0 && !source) return undefined;
  const origins =
    reportedSource && !column
      ? [`from ${reportedSource}`]
      : parts.map(({ count, words }) =>
          count === filled ? words : `${formatCount(count)} ${words}`,
        );
  return [`${formatCount(filled)} of ${formatCount(draft.caseCount)}`, ...origins].join(' · ');
}
