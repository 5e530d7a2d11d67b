import { appendColumn } from '#workbench/editing/sheet-actions';
import { Plus, UserRound } from 'lucide-react';
import { lazy, memo, Suspense, type ReactNode } from 'react';
import { IconButton } from '../../../kit/Button';
import { IconMark } from '../../../kit/IconMark';
import { useView, useWorkbench, WorkbenchContext } from '../../workbench-context';
import { ColumnMenu } from './ColumnMenu';
import { CriterionHeader } from './CriterionHeader';
import { DataHeader } from './DataHeader';
import { OutputHeader } from './OutputHeader';
import { useQuestionParts } from '../question-parts';
import { slotAttributes } from '../slot-attributes';
import type { Layout, Slot } from '../use-layout';

const Band = lazy(() => import('./Band'));

const ratingTitle = (
  <IconMark className="row muted" icon={UserRound} label="Rating" title="Rating: press g or b" />
);

function HeaderContent({ slot }: { slot: Slot }): ReactNode {
  const workbench = useWorkbench();
  const parts = useQuestionParts(slot.kind === 'question');
  switch (slot.kind) {
    case 'number':
      return <span className="visually-hidden">Case number</span>;
    case 'data':
      return <DataHeader slot={slot} column={slot.column} />;
    case 'add-column':
      if (!workbench.canEdit)
        return <span className="visually-hidden">End of the data columns</span>;
      return <IconButton icon={Plus} label="Add column" onClick={() => appendColumn(workbench)} />;
    case 'output':
      return <OutputHeader slot={slot} />;
    case 'rating':
      return <ColumnMenu slot={slot} title={ratingTitle} />;
    case 'criterion':
      return <CriterionHeader slot={slot} criterion={slot.criterion} />;
    case 'question':
      return parts && <parts.QuestionHeader slot={slot} question={slot.question} />;
    case 'add-criterion': {
      if (workbench.isReadOnly) return <span className="visually-hidden">End of the criteria</span>;
      const create = (): void => workbench.focused.set({ dialog: { kind: 'criterion' } });
      return <IconButton icon={Plus} label="Add criterion" onClick={create} />;
    }
  }
}

const Header = memo(function Header({ slot, layout }: { slot: Slot; layout: Layout }): ReactNode {
  const workbench = useWorkbench();
  const sort = useView(({ query }) => (query.sort?.column === slot.key ? query.sort : undefined));
  const hasBand = layout.bandHeight > 0;
  return (
    <div
      role="columnheader"
      aria-label={hasBand && slot.variant ? slot.title : undefined}
      aria-sort={sort && (sort.isDescending ? 'descending' : 'ascending')}
      {...slotAttributes(slot)}
    >
      <WorkbenchContext value={slot.variant ? workbench.of(slot.variant) : workbench}>
        {hasBand && (
          <Suspense>
            <Band slot={slot} layout={layout} />
          </Suspense>
        )}
        <HeaderContent slot={slot} />
      </WorkbenchContext>
    </div>
  );
});

interface HeaderRowProps {
  readonly layout: Layout;
  readonly drawn: readonly Slot[];
}

export const HeaderRow = memo(function HeaderRow({ layout, drawn }: HeaderRowProps): ReactNode {
  const keys = new Set(drawn.map(({ key }) => key));
  // The other headers stay when out of sight, since their figures take a pass over every case.
  const slots = layout.slots.filter(({ kind, key }) => kind !== 'data' || keys.has(key));
  return (
    <div
      role="row"
      className="grid-row grid-header"
      aria-rowindex={1}
      style={{ width: layout.width }}
    >
      {slots.map((slot) => (
        <Header key={slot.key} slot={slot} layout={layout} />
      ))}
    </div>
  );
});
