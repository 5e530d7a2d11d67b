import { hasVariants } from '#core/model/variants';
import { Grid3x3, ListFilter, Undo2 } from 'lucide-react';
import { lazy, Suspense, type ReactNode } from 'react';
import { EvaluateButton } from '../../criteria/EvaluateButton';
import { Button, IconButton } from '../../kit/Button';
import { Popover } from '../../kit/Popover';
import { OutputButton, PromptButton } from '../../prompt/RunButtons';
import { ReviewMenu } from '../../review/ReviewMenu';
import { CasesMenu } from './CasesMenu';
import { ColumnsMenu } from './ColumnsMenu';
import { FilterChips } from '../filters/FilterChips';
import { InVariant } from '../InVariant';
import { MoreMenu } from './MoreMenu';
import { ReplaceBar } from '../ReplaceBar';
import { SearchBox } from '../filters/SearchBox';
import { WhenShared } from '../../sharing/WhenShared';
import { useView, useWorkbench } from '../workbench-context';

const FilterForm = lazy(() => import('../filters/FilterForm'));
const VariantPicker = lazy(() => import('../../variants/VariantPicker'));

function FilterMenu(): ReactNode {
  const workbench = useWorkbench();
  const subject = useView((state) => state.filtering);
  return (
    <Popover
      label="Filter"
      width={300}
      open={subject !== undefined}
      onOpenChange={(isOpen) =>
        workbench.set({ filtering: isOpen ? workbench.state.active.column : undefined })
      }
      trigger={
        <Button look="quiet" icon={ListFilter}>
          Filter
        </Button>
      }
    >
      <Suspense>{subject !== undefined && <FilterForm subject={subject} />}</Suspense>
    </Popover>
  );
}

function UndoButton(): ReactNode {
  const workbench = useWorkbench();
  const undoLabel = useView((state) => state.undoLabel);
  return (
    <IconButton
      icon={Undo2}
      label={undoLabel ? `Undo: ${undoLabel}` : 'Undo'}
      disabled={!undoLabel}
      onClick={() => workbench.undo()}
    />
  );
}

export function Toolbar(): ReactNode {
  const workbench = useWorkbench();
  const isOneOfSeveral = useView(({ settings }) => hasVariants(settings));
  const isReplacing = useView((state) => state.isReplacing);
  const labelFirst = useView((state) => state.labelFirst);
  const isCoverageOpen = useView((state) => state.isCoverageOpen);
  return (
    <nav aria-label="Sheet tools">
      <div className="toolbar row">
        <SearchBox />
        <FilterMenu />
        <ColumnsMenu />
        <UndoButton />
        <MoreMenu />
        <span className="toolbar-divider" />
        {workbench.canEdit && <CasesMenu />}
        <Button
          look="quiet"
          icon={Grid3x3}
          aria-pressed={isCoverageOpen}
          disabled={!!labelFirst}
          onClick={() => workbench.set({ isCoverageOpen: !isCoverageOpen })}
        >
          Coverage
        </Button>
        <ReviewMenu />
        <WhenShared show="RoleTools" />
        {!workbench.isReadOnly && !labelFirst && (
          <div className="run-buttons row">
            <InVariant of="focused">
              <Suspense>{isOneOfSeveral && <VariantPicker />}</Suspense>
              <PromptButton />
              <OutputButton />
              <EvaluateButton />
            </InVariant>
          </div>
        )}
      </div>
      {isReplacing && <ReplaceBar />}
      <FilterChips />
    </nav>
  );
}
