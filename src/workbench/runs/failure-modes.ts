import { watchMode } from '#core/failures/modes';
import type { FailureMode, Settings } from '#core/model/dataset';
import { keyIn } from '#core/model/variants';
import { notify } from '#workbench/session/notices';
import type { Workbench } from '#workbench/session/workbench';

export function assistantModelOf({ assistantModel, prompt }: Settings): string {
  return assistantModel ?? prompt?.model ?? '';
}

export function addJudgeForMode(workbench: Workbench, mode: FailureMode): void {
  const model = assistantModelOf(workbench.draft.settings);
  if (!model) {
    const run = (): void => workbench.set({ isPromptOpen: true });
    return notify({
      text: 'A judge needs a model. Choose one for the prompt first.',
      actions: [{ label: 'Open the prompt', run }],
    });
  }
  const criterion =
    workbench.dispatch((draft) => watchMode(draft, mode, model)) && workbench.draft.criteria.at(-1);
  if (!criterion) return;
  const column = keyIn(criterion.id, workbench.variant);
  workbench.moveCursor({ row: workbench.state.active.row, column });
  workbench.offerUndo(`Added the judge “${criterion.config.name}”. Evaluate runs it.`);
}
