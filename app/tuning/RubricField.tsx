import { prepareInputs } from '#core/grading/verdicts/verdict-keys';
import type { Criterion } from '#core/model/dataset';
import { editRubric, objectionToRubric } from '#core/tuning/commands';
import type { JudgeConfig } from '#core/tuning/examples';
import { hasJob } from '#workbench/session/jobs';
import { useEffect, useRef, type ReactNode } from 'react';
import { Button } from '../kit/Button';
import { TemplateField } from '../prompt/TemplateField';
import { useTypingGuard } from '../sheet/use-typing-guard';
import { useWorkbench } from '../sheet/workbench-context';

interface Typed {
  readonly text: string;
  /** Why it is not saved. */
  readonly objection?: string;
}

interface RubricFieldProps {
  readonly criterion: Criterion;
  readonly judge: JudgeConfig;
  readonly typed: Typed | undefined;
  readonly setTyped: (typed: Typed | undefined) => void;
}

/** Saves as it is typed. All that is typed between two gradings makes one version. */
export function RubricField({ criterion, judge, typed, setTyped }: RubricFieldProps): ReactNode {
  const workbench = useWorkbench();
  const { id } = criterion;
  /** The judge before the typing, and the configuration that the typing last stored. */
  const editing = useRef<{ base: Criterion | undefined; stored: unknown }>(undefined);
  useEffect(() => () => workbench.typing.finish(), [workbench]);
  useTypingGuard(
    judge.rubric,
    typed && {
      text: typed.text,
      store: (draft, text) => editRubric(draft, id, text, draft.criterion(id)),
    },
    () => setTyped(undefined),
  );

  const resume = (): void => {
    const { sheet, draft } = workbench;
    const { key } = prepareInputs(criterion, draft.columns);
    if (hasJob(sheet) || sheet.verdicts.archive.holds(key)) editing.current = undefined;
  };
  const change = (text: string): void => {
    const objection = objectionToRubric(workbench.draft, text);
    setTyped({ text, objection });
    if (objection) return;
    workbench.autosave((draft) => {
      const present = draft.criterion(id);
      const base = editing.current?.stored === present?.config ? editing.current?.base : present;
      const edit = editRubric(draft, id, text, base);
      const made = edit.assignments.find((it) => 'field' in it && it.field === 'config');
      editing.current = { base, stored: made?.after ?? present?.config };
      return edit;
    });
  };
  const leave = (): void => {
    workbench.typing.finish();
    if (!typed?.objection) setTyped(undefined);
  };
  return (
    <fieldset className="tuning-rubric" disabled={!!workbench.frozen} onFocus={resume}>
      <TemplateField
        label="Rubric"
        builtIn="output"
        rows={6}
        value={typed?.text ?? judge.rubric}
        error={typed?.objection && `Not saved. ${typed.objection}`}
        onChange={({ target }) => change(target.value)}
        onBlur={leave}
      />
      {typed?.objection && (
        <Button small onClick={() => setTyped(undefined)}>
          Back to the saved rubric
        </Button>
      )}
    </fieldset>
  );
}
