import type { Edit } from '#core/model/change';
import type { CaseId } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import type { ReactNode } from 'react';
import { Checkbox } from '../kit/fields';
import { useAutosavedText } from '../sheet/use-autosaved-text';
import { useView, useWorkbench } from '../sheet/workbench-context';

interface FeedbackProps {
  readonly row: CaseId;
  readonly text: string | undefined;
  readonly write: (draft: Draft, text: string) => Edit;
}

export function Feedback({ row, text = '', write }: FeedbackProps): ReactNode {
  const workbench = useWorkbench();
  const output = useView(() => workbench.draft.case(row)?.output?.text ?? '');
  const field = useAutosavedText(text, write, { row }, output);
  return (
    <textarea
      className="input"
      aria-label="Feedback"
      aria-keyshortcuts="f"
      placeholder="Feedback (f)"
      dir="auto"
      rows={1}
      data-feedback
      {...field}
    />
  );
}

export function AutoAdvance(): ReactNode {
  const workbench = useWorkbench();
  const autoAdvance = useView((state) => state.preferences.autoAdvance ?? false);
  return (
    <Checkbox
      label="Auto-advance"
      checked={autoAdvance}
      onChange={(checked) => workbench.setPreferences({ autoAdvance: checked })}
    />
  );
}
