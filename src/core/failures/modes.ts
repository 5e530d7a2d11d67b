import { freeCriterionName, saveCriterion } from '#core/commands/criteria';
import { changeSetting } from '#core/commands/settings';
import { joinEdits, type Edit } from '#core/model/change';
import type { Case, CaseId, FailureMode, RaterId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { assignFailureMode, failureModeOf } from '#core/model/labels/failure-label';
import { newId } from '#core/model/ids';
import { gather, type Steps } from '#core/model/lists/steps';
import { ratingState } from '#core/view/filters';

export const fewestFailures = 4;

/** The cases whose present output is rated bad. */
export function failuresIn(draft: Draft, viewer: RaterId): Case[] {
  return draft.cases.filter((testCase) => ratingState(testCase, viewer) === 'bad');
}

/** The taxonomy, and any further label that came with an imported file. */
export function modesOf({ settings, cases }: Draft): FailureMode[] {
  const modes = new Map((settings.failureModes ?? []).map((mode) => [mode.name, mode]));
  for (const name of cases.map(failureModeOf)) {
    if (name && !modes.has(name))
      modes.set(name, { id: `label ${name}`, name, description: '', criterion: '' });
  }
  return [...modes.values()];
}

export function isWatched(draft: Draft, { watchedBy = '' }: FailureMode): boolean {
  return draft.criterion(watchedBy) !== undefined;
}

export interface RankedMode {
  /** Unset for the failures that have no mode. */
  readonly mode?: FailureMode;
  readonly ids: readonly CaseId[];
}

/** The commonest first, and the unclassified last. */
export function rankModes(draft: Draft, viewer: RaterId): RankedMode[] {
  const failures = failuresIn(draft, viewer);
  const idsWith = (name?: string): CaseId[] =>
    failures.filter((each) => failureModeOf(each) === name).map(({ id }) => id);
  const ranked = modesOf(draft).map((mode) => ({ mode, ids: idsWith(mode.name) }));
  return [...ranked.sort((a, b) => b.ids.length - a.ids.length), { ids: idsWith(undefined) }];
}

/** An analysis that has not been confirmed. Labels are by mode id, so a rename needs no relabelling. */
export interface Analysis {
  readonly modes: readonly FailureMode[];
  readonly labels: ReadonlyMap<CaseId, string | undefined>;
}

export function analysisOf(draft: Draft): Analysis {
  const modes = modesOf(draft);
  const ids = new Map(modes.map(({ id, name }) => [name, id]));
  const labelled = draft.cases.filter(failureModeOf);
  return {
    modes,
    labels: new Map(labelled.map(({ id, failureMode = '' }) => [id, ids.get(failureMode)])),
  };
}

/** Its cases go to the mode `into`, or with none, to no mode. */
export function withoutMode(
  { modes, labels }: Analysis,
  gone: FailureMode,
  into?: string,
): Analysis {
  const joined = (kept: string, added: string): string => [kept, added].filter(Boolean).join('\n');
  const absorb = (mode: FailureMode): FailureMode =>
    mode.id === into
      ? {
          ...mode,
          description: joined(mode.description, gone.description),
          criterion: joined(mode.criterion, gone.criterion),
        }
      : mode;
  return {
    modes: modes.filter(({ id }) => id !== gone.id).map(absorb),
    labels: new Map([...labels].map(([id, label]) => [id, label === gone.id ? into : label])),
  };
}

export function objectionToMode(
  { id, name }: FailureMode,
  modes: readonly FailureMode[],
): string | undefined {
  const key = (text: string): string => text.trim().toLowerCase();
  if (key(name) === '') return 'A mode needs a name.';
  return modes.some((other) => other.id !== id && key(other.name) === key(name))
    ? 'Another mode has this name.'
    : undefined;
}

/** How many cases have a label that confirming would move to another mode, or to none. */
export function countOverwritten(draft: Draft, { labels }: Analysis): number {
  const earlier = analysisOf(draft).labels;
  return [...labels].filter(([id, label]) => earlier.has(id) && earlier.get(id) !== label).length;
}

export function* confirmAnalysis(draft: Draft, analysis: Analysis): Steps<Edit> {
  const modes = analysis.modes.map((mode) => ({ ...mode, name: mode.name.trim() }));
  const names = new Map<string | undefined, string>(modes.map(({ id, name }) => [id, name]));
  const labels = yield* gather([...analysis.labels], ([id, label]) => {
    const testCase = draft.case(id);
    return testCase ? assignFailureMode(testCase, names.get(label)) : [];
  });
  return {
    label: 'classify failures',
    assignments: changeSetting(draft, 'failureModes', modes).assignments.concat(labels),
  };
}

/** Adds a judge that fails the outputs which show the mode. */
export function watchMode(draft: Draft, mode: FailureMode, model: string): Edit {
  const id = newId();
  const rubric = [
    `The output is free of the failure “${mode.name}”.`,
    mode.description && `The failure: ${mode.description}`,
    mode.criterion && `How to tell that it is present: ${mode.criterion}`,
  ];
  // A mode's text may quote a template, and must not become one.
  const literal = rubric
    .filter(Boolean)
    .join('\n')
    .replace(/\{(?=\{)/g, '{ ');
  const name = freeCriterionName(draft, `No ${mode.name}`);
  const modes = modesOf(draft).map((each) =>
    each.id === mode.id ? { ...each, watchedBy: id } : each,
  );
  return joinEdits('add a criterion', [
    saveCriterion(draft, { name, type: 'judge', model, rubric: literal }, id),
    changeSetting(draft, 'failureModes', modes),
  ]);
}
