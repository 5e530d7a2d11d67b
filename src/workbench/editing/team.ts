import { counted } from '#core/model/wording';
import { isCutOff } from '#core/sharing/link/status';
import { rosterOf, type Roster } from '#core/sharing/people/roster';
import { planAddition, planRemoval, renamePerson } from '#core/team/members';
import { applyPlan, endSplit, type SplitPlan } from '#core/team/split';
import type { Labeller } from '#core/team/work';
import { replaceFilter, type Filter } from '#core/view/filters';
import type { LongCommand } from '#workbench/session/large-edits';
import type { ViewState } from '#workbench/session/state';
import { finishSteps } from '#workbench/session/steps';
import type { Workbench } from '#workbench/session/workbench';

export function labellerOf({ state, rater }: Workbench): Labeller {
  return state.share ? rosterOf(state.share).me : rater;
}

/** Set while the team works in this very dataset, and so has no files to pass around. */
export function liveRoster({ share }: ViewState): Roster | undefined {
  return share && !isCutOff(share) ? rosterOf(share) : undefined;
}

export function personFilter(filters: readonly Filter[]): (Filter & { by: 'person' }) | undefined {
  return filters.find((filter) => filter.by === 'person');
}

/** With no name, everyone's. The other filters stay. */
export function showCasesOf(workbench: Workbench, name: string | undefined): void {
  const { filters } = workbench.state.query;
  const next: Filter | undefined = name === undefined ? undefined : { by: 'person', name };
  workbench.setQuery({ filters: replaceFilter(filters, personFilter(filters), next) });
}

/** A person's progress goes by the name on their answers, so the profile takes this one. */
export function becomePerson(workbench: Workbench, name: string): void {
  const { rater } = workbench.state.preferences;
  workbench.setPreferences({ rater: { ...rater, name } });
  showCasesOf(workbench, name);
  const run = (): void => {
    workbench.setPreferences({ rater });
    showCasesOf(workbench, undefined);
  };
  workbench.notify({
    text: `You are ${name} in this browser now, and these are your cases.`,
    actions: [{ label: 'Undo', run }],
  });
}

function changeTeam(
  workbench: Workbench,
  command: LongCommand,
  outcome: string,
  then?: () => void,
): void {
  const run = (): void => workbench.set({ dialog: { kind: 'team' } });
  void workbench.perform('Changing the team', command, (edit) => {
    if (edit) workbench.offerUndo(outcome, [{ label: 'Show the team', run }]);
    else workbench.notify({ text: 'This is the split that the dataset has.' });
    then?.();
  });
}

export function splitCases(workbench: Workbench, plan: SplitPlan): void {
  const { assigned, shares } = plan;
  const people = counted(shares.length, 'person', 'people');
  const next = liveRoster(workbench.state)
    ? 'Each finds theirs under “My cases”.'
    : 'Send each a backup.';
  const outcome = `Split ${counted(assigned.size, 'case')} among ${people}. ${next}`;
  changeTeam(workbench, (draft) => applyPlan(draft, plan), outcome);
}

const claims = [{ action: 'Changing the team' }];

export function addPerson(
  workbench: Workbench,
  team: readonly string[],
  name: string,
): Promise<void> {
  const { draft } = workbench;
  const rater = labellerOf(workbench);
  return workbench.runJob(
    `Adding ${name}`,
    async ({ signal }) => {
      const plan = await finishSteps(planAddition(draft, team, name, rater), signal);
      const { size } = plan.assigned;
      const text = `Nobody has a case to spare for ${name}. To have cases labelled once more, split again with more overlap.`;
      if (size === 0) return workbench.notify({ text });
      const outcome = `${name} took ${counted(size, 'case')} from the others.`;
      changeTeam(workbench, (it) => applyPlan(it, plan, `add ${name}`), outcome);
    },
    claims,
  );
}

export function removePerson(
  workbench: Workbench,
  team: readonly string[],
  name: string,
): Promise<void> {
  const { draft } = workbench;
  const rater = labellerOf(workbench);
  const others = team.filter((other) => other !== name);
  return workbench.runJob(
    `Removing ${name}`,
    async ({ signal }) => {
      const plan = await finishSteps(planRemoval(draft, name, others, rater), signal);
      const outcome = `The others share what ${name} had not done. Every answer stays.`;
      changeTeam(workbench, (it) => applyPlan(it, plan, `remove ${name}`), outcome);
    },
    claims,
  );
}

export function renameInTeam(
  workbench: Workbench,
  team: readonly string[],
  person: string,
  name: string,
): void {
  const isShown = personFilter(workbench.state.query.filters)?.name === person;
  const outcome = `The cases of ${person} are now those of ${name}.`;
  changeTeam(
    workbench,
    (draft) => renamePerson(draft, team, person, name),
    outcome,
    () => {
      if (isShown) showCasesOf(workbench, name);
    },
  );
}

export function stopSplitting(workbench: Workbench): void {
  showCasesOf(workbench, undefined);
  void workbench.perform(
    'Ending the split',
    endSplit,
    (edit) => edit && workbench.offerUndo('Ended the split. Every answer stays.'),
  );
}
