import type { Conflict } from '#core/merge/sides';
import type { Case, CaseId } from '#core/model/dataset';
import { caseSeen } from '#core/view/label-first';
import { memo, type ReactNode } from 'react';
import { CommitMark } from '../../gate/CommitMarks';
import { CaseMarkers } from '../../holdout/CaseMarkers';
import { useCase, useView, useWorkbench, WorkbenchContext } from '../workbench-context';
import { CellContent } from './CellContent';
import { CellInput } from './CellInput';
import { slotAttributes } from './slot-attributes';
import { takesAnswers, takesText, type Slot } from './use-layout';

const markOf = (description: string): object => ({
  'data-conflict': true,
  'aria-description': description,
});
const conflictMark = markOf('In conflict with the folder');
const overwrittenMark = markOf('Your edit was overwritten');

interface CellProps {
  readonly id: CaseId;
  readonly testCase: Case | undefined;
  readonly slot: Slot;
  readonly isCursor: boolean;
  readonly isSelected: boolean;
  readonly mark?: object;
}

const Cell = memo(function Cell({
  id,
  testCase,
  slot,
  isCursor,
  isSelected,
  mark,
}: CellProps): ReactNode {
  const isGhostHint = !testCase && slot.index === 0 && takesText(slot);
  return (
    <div
      role="gridcell"
      {...slotAttributes(slot)}
      {...mark}
      tabIndex={-1}
      data-column={slot.name}
      data-cursor={isCursor || undefined}
      data-hint={isGhostHint ? 'Type or paste to add cases' : undefined}
      aria-selected={isCursor || isSelected}
      aria-readonly={!(takesText(slot) || takesAnswers(slot)) || undefined}
    >
      {testCase && <CellContent testCase={testCase} slot={slot} />}
      {isCursor && <CellInput key={id} id={id} slot={slot} />}
    </div>
  );
});

interface RowProps {
  /** Of a case, or for the ghost row, of the case that it would become. */
  readonly id: CaseId;
  readonly index: number;
  readonly top: number;
  readonly slots: readonly Slot[];
  readonly cursor: string | undefined;
  readonly selectedFrom: number;
  readonly selectedTo: number;
  /** A link's conflicts, if any of them is in this case. */
  readonly conflicts?: readonly Conflict[];
}

export const Row = memo(function Row(props: RowProps): ReactNode {
  const { id, index, top, slots, cursor, selectedFrom, selectedTo } = props;
  const workbench = useWorkbench();
  const testCase = useCase(id);
  const inConflict = props.conflicts?.filter((it) => it.case === id).map(({ column }) => column);
  const overwritten = useView((state) => state.overwritten?.get(id));
  const markIn = (key: string): object | undefined => {
    if (inConflict?.includes(key)) return conflictMark;
    return overwritten?.includes(key) ? overwrittenMark : undefined;
  };
  return (
    <div
      role="row"
      className={cursor === undefined ? 'grid-row' : 'grid-row has-cursor'}
      aria-rowindex={index + 2}
      style={{ top }}
    >
      {slots.map((slot) => {
        if (slot.kind === 'number') {
          return (
            <div
              key={slot.key}
              role="rowheader"
              {...slotAttributes(slot)}
              {...(inConflict ? conflictMark : overwritten && overwrittenMark)}
              aria-label={testCase ? undefined : 'New case'}
            >
              {testCase && index + 1}
              {testCase && <CaseMarkers holdout={testCase.holdout} mustPass={testCase.mustPass} />}
              <CommitMark id={id} />
            </div>
          );
        }
        if (slot.index < 0)
          return (
            <div key={slot.key} {...slotAttributes(slot)} aria-colindex={undefined} aria-hidden />
          );
        const own = slot.variant ? workbench.of(slot.variant) : workbench;
        return (
          <WorkbenchContext key={slot.key} value={own}>
            <Cell
              id={id}
              testCase={own === workbench ? testCase : caseSeen(own, id)}
              slot={slot}
              isCursor={slot.key === cursor}
              isSelected={slot.index >= selectedFrom && slot.index <= selectedTo}
              mark={markIn(slot.key)}
            />
          </WorkbenchContext>
        );
      })}
    </div>
  );
});
