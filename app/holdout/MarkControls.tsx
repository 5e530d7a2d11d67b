import { markCases, type Mark } from '#core/commands/marks';
import type { CaseId, Case } from '#core/model/dataset';
import type { ReactNode } from 'react';
import { MenuItem, MenuSeparator } from '../kit/Menu';
import { useWorkbench } from '../sheet/workbench-context';
import { Section } from '../inspector/Section';
import { Checkbox } from '../kit/fields';

/** A mixed selection can be marked or unmarked. */
export function MarkItems({ ids }: { ids: readonly CaseId[] }): ReactNode {
  const workbench = useWorkbench();
  if (!workbench.canEdit) return null;
  const item = (mark: Mark, isOn: boolean, label: string): ReactNode =>
    ids.some((id) => !workbench.draft.case(id)?.[mark] === isOn) && (
      <MenuItem
        onSelect={() =>
          void workbench.perform('Marking', (draft) => markCases(draft, ids, mark, isOn))
        }
      >
        {label}
      </MenuItem>
    );
  return (
    <>
      <MenuSeparator />
      {item('mustPass', true, 'Mark as must-pass')}
      {item('mustPass', false, 'Unmark must-pass')}
      {item('holdout', true, 'Mark as holdout')}
      {item('holdout', false, 'Unmark holdout')}
    </>
  );
}

export function MarksSection({ testCase }: { readonly testCase: Case }): ReactNode {
  const workbench = useWorkbench();
  const box = (mark: Mark, label: string): ReactNode => (
    <Checkbox
      label={label}
      checked={!!testCase[mark]}
      onChange={(isOn) =>
        void workbench.perform('Marking', (draft) => markCases(draft, [testCase.id], mark, isOn))
      }
    />
  );
  return (
    <Section title="Marks">
      <div className="row">
        {box('mustPass', 'Must pass')}
        {box('holdout', 'Holdout')}
      </div>
    </Section>
  );
}
