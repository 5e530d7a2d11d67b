import { resizeColumn } from '#core/commands/layout';
import { nudgeColumn } from '#workbench/editing/sheet-actions';
import {
  ArrowDown,
  ArrowDownWideNarrow,
  ArrowLeft,
  ArrowRight,
  ArrowUp,
  ArrowUpNarrowWide,
  ChevronDown,
  FoldHorizontal,
  ListFilter,
  UnfoldHorizontal,
} from 'lucide-react';
import { useState, type MouseEvent, type ReactNode } from 'react';
import { Button } from '../../../kit/Button';
import { Menu, MenuItem, MenuSeparator } from '../../../kit/Menu';
import { useView, useWorkbench } from '../../workbench-context';
import { followDrag } from '../input/drag';
import type { Slot } from '../use-layout';
import { clampWidth } from '../widths';

const widthStep = 80;

function ViewItems({ slot: { key, kind, width } }: { slot: Slot }): ReactNode {
  const workbench = useWorkbench();
  const sort = (isDescending: boolean) => () =>
    workbench.setQuery({ sort: { column: key, isDescending } });
  const widen = (by: number) => () =>
    workbench.dispatch((draft) => resizeColumn(draft, key, clampWidth(width + by)));
  return (
    <>
      <MenuItem icon={ArrowUpNarrowWide} onSelect={sort(false)}>
        Sort ascending
      </MenuItem>
      <MenuItem icon={ArrowDownWideNarrow} onSelect={sort(true)}>
        Sort descending
      </MenuItem>
      <MenuItem icon={ListFilter} onSelect={() => workbench.set({ filtering: key })}>
        Filter
      </MenuItem>
      {kind !== 'rating' && (
        <>
          <MenuSeparator />
          <MenuItem icon={UnfoldHorizontal} onSelect={widen(widthStep)}>
            Wider
          </MenuItem>
          <MenuItem icon={FoldHorizontal} onSelect={widen(-widthStep)}>
            Narrower
          </MenuItem>
        </>
      )}
      {kind !== 'output' && kind !== 'rating' && !workbench.limitedTo && (
        <>
          <MenuItem
            icon={ArrowLeft}
            hint="Alt+Shift+←"
            onSelect={() => nudgeColumn(workbench, key, 'before')}
          >
            Move left
          </MenuItem>
          <MenuItem
            icon={ArrowRight}
            hint="Alt+Shift+→"
            onSelect={() => nudgeColumn(workbench, key, 'after')}
          >
            Move right
          </MenuItem>
        </>
      )}
    </>
  );
}

/** For the mouse; the column's menu resizes by keyboard. */
function ResizeHandle({ slot: { key, width: start } }: { slot: Slot }): ReactNode {
  const workbench = useWorkbench();
  const onMouseDown = (event: MouseEvent): void => {
    event.preventDefault();
    let width = start;
    const onMove = (x: number): void => {
      width = clampWidth(start + x - event.clientX);
      if (workbench.state.resizing?.width !== width) workbench.set({ resizing: { key, width } });
    };
    followDrag(document.documentElement, event, onMove, () => {
      workbench.set({ resizing: undefined });
      workbench.dispatch((draft) => resizeColumn(draft, key, width));
    });
  };
  return (
    <span
      className="resize-handle"
      data-own-pointer
      title="Drag to resize; double-click to reset"
      onMouseDown={onMouseDown}
      onDoubleClick={() => workbench.dispatch((draft) => resizeColumn(draft, key, undefined))}
    />
  );
}

interface ColumnMenuProps {
  readonly slot: Slot;
  /** What the header shows beside the menu's button. */
  readonly title: ReactNode;
  /** The items before and after those that every column has. */
  readonly children?: ReactNode;
  readonly lastItems?: ReactNode;
}

/** A header with a menu, which a right click or Alt+↓ opens too. */
export function ColumnMenu({ slot, title, children, lastItems }: ColumnMenuProps): ReactNode {
  const ownItems = !useWorkbench().isReadOnly && children;
  const [isOpen, setOpen] = useState(false);
  const hasCursor = useView((state) => state.active.column === slot.key);
  const sort = useView(({ query }) => (query.sort?.column === slot.key ? query.sort : undefined));
  return (
    <div
      className="header-content"
      onContextMenu={(event) => {
        event.preventDefault();
        setOpen(true);
      }}
    >
      {title}
      <Menu
        returnsToSheet
        open={isOpen}
        onOpenChange={setOpen}
        trigger={
          <Button
            look="quiet"
            className={sort ? 'icon header-menu sorted' : 'icon header-menu'}
            icon={sort ? (sort.isDescending ? ArrowDown : ArrowUp) : ChevronDown}
            aria-label={`${slot.title} column menu`}
            data-header-button={slot.index}
            tabIndex={hasCursor ? 0 : -1}
          />
        }
      >
        {ownItems}
        {ownItems && <MenuSeparator />}
        <ViewItems slot={slot} />
        {lastItems}
      </Menu>
      {slot.kind !== 'rating' && <ResizeHandle slot={slot} />}
    </div>
  );
}
