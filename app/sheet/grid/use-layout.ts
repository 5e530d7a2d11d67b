import type { VariantId } from '#core/model/dataset';
import { hasVariants } from '#core/model/variants';
import { sheetColumns, type SheetColumn } from '#core/view/sheet-columns';
import {
  columnPinningFeature,
  columnSizingFeature,
  tableFeatures,
  useTable,
} from '@tanstack/react-table';
import { useMemo } from 'react';
import { useShallow } from 'zustand/shallow';
import { useView, useWorkbench } from '../workbench-context';
import { fitNewColumns, gutterWidth, widths, widthSet } from './widths';

/** A column that the cursor cannot be in. */
interface Margin extends Pick<SheetColumn, 'key' | 'name' | 'title'> {
  readonly kind: 'number' | 'add-column' | 'add-criterion';
  readonly variant?: VariantId;
}

/** A column on screen, with its place. */
export type Slot = (SheetColumn | Margin) & {
  readonly left: number;
  readonly width: number;
  readonly isPinned: boolean;
  /** A heavier line on its right sets off a variant's group. */
  readonly endsGroup: boolean;
  /** The sheet is over a snapshot, or the user's role does not let them fill this column. */
  readonly isFrozen: boolean;
  /** How much of a cell's text to draw, where that is less than usual. */
  readonly drawnLength?: number;
  /** Its `aria-colindex`. */
  readonly position: number;
  /** Its index among the columns that the cursor can be in; -1 for the others. */
  readonly index: number;
};

export function takesText(slot: Slot): boolean {
  return slot.kind === 'data' && !slot.column.retrieval && !slot.isFrozen;
}

export function takesAnswers(slot: Slot): boolean {
  return slot.kind === 'question' && slot.question.kind !== 'preference' && !slot.isFrozen;
}

export interface Layout {
  readonly slots: readonly Slot[];
  readonly width: number;
  readonly pinnedWidth: number;
  /** Of the variants' names over the headers: 0 unless there are several. */
  readonly bandHeight: number;
  /** With the band. */
  readonly headerHeight: number;
}

interface Definition {
  readonly id: string;
  readonly size: number;
  readonly content: SheetColumn | Margin;
}

const features = tableFeatures({
  columnPinningFeature,
  columnSizingFeature,
});
// The table lays out columns only: handing it the cases would cost a pass over them on each edit.
const noRows: object[] = [];
const mostPinned = 0.6;
const heights = { header: 48, band: 42 };

function margin(kind: Margin['kind'], size: number): Definition {
  const key = `#${kind}`;
  return { id: key, size, content: { kind, key, name: '', title: '' } };
}

function useDefinitions(columns: readonly SheetColumn[]): Definition[] {
  const workbench = useWorkbench();
  const sizes = useView(
    useShallow(({ settings }) => columns.map((each) => widthSet(each, settings))),
  );
  const gutter = useView((state) => gutterWidth(state.caseCount));
  return useMemo(() => {
    const fitted = workbench.fittedWidths;
    fitNewColumns(workbench.draft, fitted, innerWidth - 16);
    const all = columns.map((content, place) => {
      const size = sizes[place] ?? fitted.get(content.key) ?? widths.min;
      return { id: content.key, size, content };
    });
    const firstComputed = columns.findIndex(({ kind }) => kind !== 'data');
    return [
      margin('number', gutter),
      ...all.slice(0, firstComputed),
      margin('add-column', widths.add),
      ...all.slice(firstComputed),
      margin('add-criterion', widths.add),
    ];
  }, [workbench, columns, sizes, gutter]);
}

export function useLayout(): Layout {
  const columns = useView(sheetColumns);
  const hasGroups = useView(({ settings }) => hasVariants(settings));
  const { canEdit, canAnswer } = useWorkbench();
  const resizing = useView((state) => state.resizing);
  const definitions = useDefinitions(columns);
  const state = useMemo(() => {
    const pinned = columns.filter((each) => each.kind === 'data' && each.column.pinned);
    return {
      columnSizing: resizing ? { [resizing.key]: resizing.width } : {},
      columnPinning: { start: ['#number', ...pinned.map(({ key }) => key)], end: [] },
    };
  }, [columns, resizing]);
  const table = useTable({ features, columns: definitions, data: noRows, state });
  const headerGroups = table.getHeaderGroups();
  const totalSize = table.getTotalSize();
  return useMemo(() => {
    const slots: Slot[] = [];
    let width = 0;
    let pinnedWidth = 0;
    for (const [place, { column }] of (headerGroups[0]?.headers ?? []).entries()) {
      const { content } = definitions[place] as Definition;
      // Pinned columns that filled the screen would put the others out of reach.
      const isPinned =
        column.getIsPinned() !== false && width + column.getSize() < innerWidth * mostPinned;
      slots.push({
        ...content,
        left: width,
        width: column.getSize(),
        isPinned,
        endsGroup: hasGroups && content.variant !== definitions[place + 1]?.content.variant,
        isFrozen: !(content.kind === 'data' ? canEdit : canAnswer),
        position: place + 1,
        index: columns.indexOf(content as SheetColumn),
      });
      width += column.getSize();
      if (isPinned) pinnedWidth = width;
    }
    const bandHeight = hasGroups ? heights.band : 0;
    const headerHeight = heights.header + bandHeight;
    return { slots, width: totalSize, pinnedWidth, bandHeight, headerHeight };
  }, [columns, definitions, headerGroups, totalSize, canEdit, canAnswer, hasGroups]);
}
