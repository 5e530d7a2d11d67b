import { Grid3x3, Redo2, Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { EvaluateButton } from '../criteria/EvaluateButton';
import { Button, IconButton } from '../kit/Button';
import { ColumnsMenu } from './ColumnsMenu';
import { FilterChips } from './FilterChips';
import { useView, useWorkbench } from './workbench-context';

function UndoButtons(): ReactNode {
  const workbench = useWorkbench();
  const undoLabel = useView((state) => state.undoLabel);
  const redoLabel = useView((state) => state.redoLabel);
  return (
    <>
      <IconButton
        icon={Undo2}
        label={undoLabel ? `Undo: ${undoLabel}` : 'Undo'}
        disabled={!undoLabel}
        onClick={() => workbench.undo()}
      />
      <IconButton
        icon={Redo2}
        label={redoLabel ? `Redo: ${redoLabel}` : 'Redo'}
        disabled={!redoLabel}
        onClick={() => workbench.redo()}
      />
    </>
  );
}

export function Toolbar(): ReactNode {
  const workbench = useWorkbench();
  const isCoverageOpen = useView((state) => state.isCoverageOpen);
  return (
    <nav aria-label="Sheet tools">
      <div className="toolbar row">
        <UndoButtons />
        <ColumnsMenu />
        <Button
          look="quiet"
          icon={Grid3x3}
          aria-pressed={isCoverageOpen}
          onClick={() => workbench.set({ isCoverageOpen: !isCoverageOpen })}
        >
          Coverage
        </Button>
        <span className="spacer" />
        <EvaluateButton />
      </div>
      <FilterChips />
    </nav>
  );
}
