import { deleteVariant, makeMain } from '#core/commands/variants';
import type { Steps } from '#core/model/lists/steps';
import { keyIn, ownVariant } from '#core/model/variants';
import { counted } from '#core/model/wording';
import { nextRunSource } from '#core/prompt/origin';
import { addCopy, addKept, type Copy } from '#core/variants/adding';
import { carriedVerdicts } from '#core/variants/carried-verdicts';
import type { Job } from '#workbench/session/jobs';
import { outputColumn } from '#workbench/session/state';
import { finishSteps } from '#workbench/session/steps';
import type { Workbench } from '#workbench/session/workbench';
import { askToRun } from './run-cells';

const nameOf = ({ draft }: Workbench): string => `“${ownVariant(draft.settings)?.name ?? ''}”`;

/** Puts the cursor in its outputs, so that the panels and the run buttons are about it. */
export function focusVariant(workbench: Workbench): void {
  const { variant, state } = workbench;
  workbench.typing.finish();
  const active = { row: state.active.row, column: keyIn(outputColumn, variant) };
  const isShown = !ownVariant(state.settings)?.hidden;
  workbench.set({ focus: variant, ...(isShown && { active, extent: undefined }) });
}

export function editSource(workbench: Workbench): void {
  const { settings } = workbench.draft;
  const { outputSource: source } = settings;
  focusVariant(workbench);
  if (source?.kind === 'column') workbench.set({ dialog: { ...source, kind: 'use-as-outputs' } });
  // The dialog shows the command, and says where it is edited.
  else if (source?.kind === 'command') void askToRun(workbench, 'command');
  else if ((source?.kind ?? nextRunSource(settings)) === 'request')
    workbench.set({ dialog: { kind: 'request' } });
  else workbench.set({ isPromptOpen: true });
}

/** Adds a copy of the workbench's variant, and goes on to what it lacks. */
export async function addVariantFrom(workbench: Workbench, copy: Copy): Promise<void> {
  const { source } = copy;
  const isSamePrompt = copy.model === workbench.draft.settings.prompt?.model;
  const edit = await workbench.perform(
    'Adding a variant',
    (draft) => addCopy(draft, copy),
    (made, hasGoneOn) => {
      if (!made) return;
      const added = workbench.of(made.variant.id);
      if (!hasGoneOn) focusVariant(added);
      if (source.kind === 'column') added.offerUndo(`Added ${nameOf(added)}.`);
    },
  );
  if (!edit || source.kind === 'column') return;
  const added = workbench.of(edit.variant.id);
  if (source.kind === 'request') return added.set({ dialog: { kind: 'request' } });
  if (copy.model && !isSamePrompt && workbench.draft.settings.prompt)
    return askToRun(added, 'prompt');
  added.set({ isPromptOpen: true });
  added.offerUndo(`Added ${nameOf(added)}. Change its prompt, then press Output.`);
}

/** Resolves with whether all were carried. */
async function carryVerdicts(from: Workbench, kept: Workbench): Promise<boolean> {
  let isWhole = false;
  function* carrying(): Steps<boolean> {
    const total = kept.draft.caseCount * kept.draft.criteria.length;
    let done = 0;
    for (const batch of carriedVerdicts(from.verdicts, from.draft, kept.draft)) {
      from.sheet.recordVerdicts(batch, kept.draft.casesWith(batch.caseIds));
      yield { done: (done += batch.caseIds.length), total };
    }
    return true;
  }
  const work = async ({ signal, report }: Job): Promise<void> => {
    isWhole = await finishSteps(carrying(), signal, report);
  };
  await from.runJob('Keeping the verdicts', work, []);
  return isWhole;
}

/**
 * Freezes the outputs in a new variant, with their ratings and verdicts. Resolves with it if all of
 * that was kept.
 */
export async function keepIn(
  workbench: Workbench,
  onAdded?: (kept: Workbench) => void,
): Promise<Workbench | undefined> {
  let carried: Promise<Workbench | undefined> | undefined;
  await workbench.perform(
    'Keeping the outputs',
    addKept,
    (edit) => {
      if (!edit) return;
      const kept = workbench.of(edit.variant.id);
      carried = carryVerdicts(workbench, kept).then((isWhole) => (isWhole ? kept : undefined));
      onAdded?.(kept);
    },
    { key: `keep ${workbench.variant}` },
  );
  return carried;
}

export async function keepTheseOutputs(workbench: Workbench): Promise<void> {
  const count = workbench.draft.cases.filter(({ output }) => output).length;
  if (count === 0) return workbench.notify({ text: 'There are no outputs to keep yet.' });
  await keepIn(workbench, (kept) =>
    kept.offerUndo(
      `Kept ${counted(count, 'output')} as ${nameOf(kept)}, with ratings and verdicts.`,
    ),
  );
}

export function makeItMain(workbench: Workbench): void {
  if (workbench.dispatch(makeMain))
    workbench.offerUndo(`The other variants are now measured against ${nameOf(workbench)}.`);
}

export function deleteIt(workbench: Workbench): void {
  const name = nameOf(workbench);
  void workbench.perform(
    'Deleting the variant',
    deleteVariant,
    (edit) => edit && workbench.offerUndo(`Deleted ${name}, with its outputs and ratings.`),
  );
}
