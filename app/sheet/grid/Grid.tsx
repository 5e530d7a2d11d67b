import { newId } from '#core/model/ids';
import { searchPattern } from '#core/view/search';
import { boundsOf, rowIndexOf } from '#workbench/session/selection';
import { useMemo, useRef, useState, type CSSProperties, type ReactNode } from 'react';
import { WhenShared } from '../../sharing/WhenShared';
import { useView, useWorkbench } from '../workbench-context';
import { CaseMenu } from './CaseMenu';
import { SearchContext } from './CellText';
import { clipboardHandlers } from './input/clipboard-events';
import { HeaderRow } from './header/HeaderRow';
import { GridKeyboard, KeyboardContext } from './input/keyboard';
import { pointerHandlers } from './input/pointer';
import { ReasonTip } from './ReasonTip';
import { Row } from './Row';
import { heightOfLines, linesThatFit } from './row-height';
import { useDrawnSlots } from './use-drawn-slots';
import { useLayout } from './use-layout';
import { useReveal } from './use-reveal';
import { useRowKeys } from './use-row-keys';
import { useViewport } from './use-viewport';
import './grid.css';

/** The ghost row has its future case's id as key, so typing in it keeps the very same editor. */
function useGhostId(): string {
  const { draft } = useWorkbench();
  const id = useRef(newId());
  if (draft.case(id.current)) id.current = newId();
  return id.current;
}

export function Grid(): ReactNode {
  const workbench = useWorkbench();
  const viewIds = useView((state) => state.viewIds);
  const active = useView((state) => state.active);
  const extent = useView((state) => state.extent);
  const lines = useView(({ settings }) => linesThatFit(settings.rowLines ?? 1, viewIds.length + 1));
  const rowHeight = heightOfLines(lines);
  const search = useView((state) => state.query.search);
  const conflicts = useView(({ link }) => (link?.conflictCount ? link.conflicts : undefined));
  const pattern = useMemo(() => searchPattern(search ?? ''), [search]);
  const scroller = useRef<HTMLDivElement>(null);
  const [keyboard] = useState(() => new GridKeyboard(workbench));
  const layout = useLayout();
  const { headerHeight } = layout;
  const viewport = useViewport(scroller, rowHeight, headerHeight);
  const slots = useDrawnSlots(layout, viewport, lines);
  const ghostId = useGhostId();
  useReveal(scroller, layout, rowHeight);
  keyboard.pageRows = Math.max(1, Math.floor(viewport.height / rowHeight));

  const rowCount = viewIds.length + 1;
  const endRow = Math.min(rowCount, viewport.endRow);
  const firstRow = Math.min(viewport.firstRow, endRow);
  const bounds = boundsOf(workbench.state);
  const cursorRow = rowIndexOf(viewIds, active.row);
  const indexes = Array.from({ length: endRow - firstRow }, (_, offset) => firstRow + offset);
  // The cursor's row stays mounted off screen, with its focus and any half-typed text.
  if (cursorRow < firstRow) indexes.unshift(cursorRow);
  if (cursorRow >= endRow) indexes.push(cursorRow);
  const keys = useRowKeys(indexes.map((index) => viewIds[index] ?? ghostId));

  const windowHeight = (endRow - firstRow) * rowHeight;
  const slack = Math.min(0, viewport.height - windowHeight);
  const sizes = {
    '--row-lines': lines,
    '--row-height': `${rowHeight}px`,
    '--band-height': `${layout.bandHeight}px`,
    '--pinned-width': `${layout.pinnedWidth}px`,
    '--header-height': `${headerHeight}px`,
  };
  return (
    <KeyboardContext value={keyboard}>
      <div
        ref={scroller}
        className={lines > 1 ? 'grid wraps' : 'grid'}
        role="grid"
        aria-label="Cases"
        aria-multiselectable
        aria-rowcount={rowCount + 1}
        aria-colcount={layout.slots.length}
        style={{
          ...(sizes as CSSProperties),
          scrollPadding: `${headerHeight}px 0 0 ${layout.pinnedWidth}px`,
        }}
        {...pointerHandlers(workbench, keyboard, layout, rowHeight)}
        {...clipboardHandlers(workbench)}
      >
        <HeaderRow drawn={slots} layout={layout} />
        <div
          className="grid-body"
          role="rowgroup"
          style={{ width: layout.width, height: rowCount * rowHeight }}
        >
          <div role="none" style={{ height: firstRow * rowHeight }} />
          {/* Scrolls natively, but sticks at its own edges: a fast fling never shows a blank. */}
          <div
            role="none"
            className="grid-window"
            style={{ height: windowHeight, top: headerHeight + slack, bottom: slack }}
          >
            <div role="none" className="grid-rows" style={{ top: -firstRow * rowHeight }}>
              <SearchContext value={pattern}>
                {indexes.map((index, place) => {
                  const id = viewIds[index] ?? ghostId;
                  const isSelected = !!extent && index >= bounds.top && index <= bounds.bottom;
                  return (
                    <Row
                      key={keys[place]}
                      id={id}
                      index={index}
                      top={index * rowHeight}
                      slots={slots}
                      cursor={index === cursorRow ? active.column : undefined}
                      selectedFrom={isSelected ? bounds.left : Infinity}
                      selectedTo={isSelected ? bounds.right : Infinity}
                      conflicts={conflicts?.some((it) => it.case === id) ? conflicts : undefined}
                    />
                  );
                })}
              </SearchContext>
            </div>
          </div>
        </div>
      </div>
      <CaseMenu scroller={scroller} />
      <ReasonTip scroller={scroller} />
      <WhenShared show="OthersCursors" />
    </KeyboardContext>
  );
}
