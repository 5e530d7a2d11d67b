import { deleteVariant, makeMain } from '#core/commands/variants';
import { keyIn, ownVariant } from '#core/model/variants';
import { counted } from '#core/model/wording';
import { nextRunSource } from '#core/prompt/origin';
import { addCopy, addKept, type Copy } from '#core/variants/adding';
import { carriedVerdicts } from '#core/variants/carried-verdicts';
import { outputColumn } from '#workbench/session/state';
import type { Workbench } from '#workbench/session/workbench';
import { readReplies } from './column-outputs';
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
export function addVariantFrom(workbench: Workbench, copy: Copy): Promise<void> {
  const { source } = copy;
  const isSamePrompt = copy.model === workbench.draft.settings.prompt?.model;
  return workbench.runJob('Adding a variant', async (job) => {
    if (source.kind === 'column') await readReplies(workbench.draft.cases, source, job);
    const edit = workbench.dispatch((draft) => addCopy(draft, copy));
    if (!edit) return;
    const added = workbench.of(edit.variant.id);
    focusVariant(added);
    if (source.kind === 'column') return added.offerUndo(`Added ${nameOf(added)}.`);
    if (source.kind === 'request') return added.set({ dialog: { kind: 'request' } });
    if (copy.model && !isSamePrompt && workbench.draft.settings.prompt)
      return askToRun(added, 'prompt');
    added.set({ isPromptOpen: true });
    added.offerUndo(`Added ${nameOf(added)}. Change its prompt, then press Output.`);
  });
}

/**
 * Freezes the outputs in a new variant, with their ratings and verdicts. Stored verdicts must have
 * been read. Nothing pauses, since an edit in between would part a verdict from its output.
 */
export function keepIn(workbench: Workbench): Workbench | undefined {
  const edit = workbench.dispatch(addKept);
  const kept = edit && workbench.of(edit.variant.id);
  if (!kept) return undefined;
  for (const batch of carriedVerdicts(workbench.verdicts, kept.draft))
    workbench.sheet.recordVerdicts(batch, kept.draft.casesWith(batch.caseIds));
  return kept;
}

export async function keepTheseOutputs(workbench: Workbench): Promise<void> {
  await workbench.sheet.verdictsLoaded;
  const count = workbench.draft.cases.filter(({ output }) => output).length;
  if (count === 0) return workbench.notify({ text: 'There are no outputs to keep yet.' });
  const kept = keepIn(workbench);
  if (kept)
    kept.offerUndo(
      `Kept ${counted(count, 'output')} as ${nameOf(kept)}, with ratings and verdicts.`,
    );
}

export function makeItMain(workbench: Workbench): void {
  if (workbench.dispatch(makeMain))
    workbench.offerUndo(`The other variants are now measured against ${nameOf(workbench)}.`);
}

export function deleteIt(workbench: Workbench): void {
  const name = nameOf(workbench);
  if (workbench.dispatch(deleteVariant))
    workbench.offerUndo(`Deleted ${name}, with its outputs and ratings.`);
}
