import { isBlankRow, type Case } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { modelNamed } from '#core/model/models';
import type { RunSource } from '#core/model/prompt';
import { hasVariants } from '#core/model/variants';
import { counted } from '#core/model/wording';
import { whyOutdated } from '#core/prompt/origin';
import { formatCost } from '#core/prompt/usage';
import { planRun } from '#core/run/estimate';
import { likelyCost } from '#core/variants/cost';
import { selectionOf } from '#workbench/session/selection';
import type { Workbench } from '#workbench/session/workbench';

export const scopeLabels = {
  all: 'All cases',
  view: 'Cases in view',
  selection: 'Selected cases',
  missing: 'Missing and failed outputs',
  outdated: 'Outputs that are out of date',
};
export type RunScope = keyof typeof scopeLabels;

export function casesByScope({ draft, state }: Workbench): Record<RunScope, Case[]> {
  const runnable = (ids: readonly string[]): Case[] =>
    draft.casesWith(ids).filter((each) => !isBlankRow(each));
  const all = runnable(draft.caseIds);
  return {
    all,
    view: runnable(state.viewIds),
    selection: runnable(selectionOf(state).ids),
    missing: all.filter(({ output }) => !output || output.error !== undefined),
    outdated: all.filter((each) => whyOutdated(each, draft)),
  };
}

/** Completes "This makes …". */
export function describeRun(draft: Draft, source: RunSource, cases: readonly Case[]): string {
  const { settings } = draft;
  const { modelCalls, gradingCalls, requests, replaced } = planRun(draft, source, cases);
  const model = modelNamed(settings.models, settings.prompt?.model ?? '')?.model ?? '';
  const url = source === 'request' ? (settings.request?.url ?? '') : '';
  const cost = hasVariants(settings) ? likelyCost(draft, cases.length) : undefined;
  const price = cost === undefined ? '' : ` (about ${formatCost(cost)})`;
  const calls = [
    source === 'command' && `${counted(cases.length, 'run')} of the command`,
    modelCalls > 0 && `${counted(modelCalls, 'paid call')} to ${model}${price}`,
    requests > 0 && `${counted(requests, 'HTTP request')}${url && ` to ${new URL(url).host}`}`,
    gradingCalls > 0 &&
      `up to ${counted(gradingCalls, 'paid call')} to grade${price && ' (not in that cost)'}`,
  ].filter(Boolean);
  const effect = replaced > 0 ? `replaces ${counted(replaced, 'output')}` : 'replaces no output';
  return `${new Intl.ListFormat('en').format(calls as string[]) || 'no call'}, and ${effect}`;
}
