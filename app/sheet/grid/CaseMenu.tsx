import { counted } from '#core/model/wording';
import {
  deleteSelectedCases,
  duplicateSelectedCases,
  insertCases,
  nudgeSelectedCases,
} from '#workbench/editing/case-actions';
import { acceptOutputs, rate } from '#workbench/editing/rating';
import { fillDown } from '#workbench/editing/sheet-actions';
import { selectionOf } from '#workbench/session/selection';
import { useEffect, useState, type ReactNode, type RefObject } from 'react';
import { MarkItems } from '../../holdout/MarkControls';
import { MenuCommands } from '../../kit/commands';
import { withModifier } from '../../kit/keys';
import { Menu, MenuItem, MenuSeparator } from '../../kit/Menu';
import { useWorkbench } from '../workbench-context';
import { copyByMenu, pasteByMenu } from './input/clipboard-events';

function Items(): ReactNode {
  const workbench = useWorkbench();
  const { ids } = selectionOf(workbench.state);
  const cases = ids.length === 1 ? 'case' : counted(ids.length, 'case');
  const item = (label: string, run: () => void, hint?: string): ReactNode => (
    <MenuItem hint={hint} disabled={ids.length === 0} onSelect={run}>
      {label}
    </MenuItem>
  );
  const copy = item('Copy', () => copyByMenu(workbench, false), withModifier('C'));
  const send = item('Send to a dataset', () => workbench.set({ dialog: { kind: 'send', ids } }));
  const ratings = (
    <>
      {item('Rate good', () => rate(workbench.focused, ids, 'good'), 'g')}
      {item('Rate bad', () => rate(workbench.focused, ids, 'bad'), 'b')}
    </>
  );
  if (workbench.limitedTo)
    return (
      <>
        {copy}
        {send}
        {workbench.canAnswer && ratings}
      </>
    );
  return (
    <>
      {item('Cut', () => copyByMenu(workbench, true), withModifier('X'))}
      {copy}
      <MenuItem hint={withModifier('V')} onSelect={() => void pasteByMenu(workbench)}>
        Paste
      </MenuItem>
      {item('Fill down', () => fillDown(workbench), withModifier('D'))}
      <MenuSeparator />
      {item(`Insert ${cases} above`, () => insertCases(workbench, 'before'), 'Alt+Shift+Enter')}
      {item(`Insert ${cases} below`, () => insertCases(workbench, 'after'), 'Alt+Enter')}
      {item(`Duplicate ${cases}`, () => duplicateSelectedCases(workbench), withModifier('Shift+D'))}
      {send}
      {item('Move up', () => nudgeSelectedCases(workbench, 'before'), 'Alt+Shift+↑')}
      {item('Move down', () => nudgeSelectedCases(workbench, 'after'), 'Alt+Shift+↓')}
      {item(`Delete ${cases}`, () => deleteSelectedCases(workbench), withModifier('Delete'))}
      <MenuSeparator />
      {ratings}
      {item('Accept outputs as expected', () => acceptOutputs(workbench.focused, ids), 'a')}
      <MarkItems ids={ids} />
    </>
  );
}

/** Opens on a right click, the Menu key or Shift+F10, and acts on the selection. */
export function CaseMenu({ scroller }: { scroller: RefObject<HTMLElement | null> }): ReactNode {
  const [place, setPlace] = useState<{ left: number; top: number }>();
  useEffect(() => {
    const grid = scroller.current;
    const open = (event: MouseEvent): void => {
      if ((event.target as Element).closest('[role=columnheader], textarea:not([data-idle])'))
        return;
      event.preventDefault();
      setPlace({ left: event.clientX, top: event.clientY });
    };
    grid?.addEventListener('contextmenu', open);
    return () => grid?.removeEventListener('contextmenu', open);
  }, [scroller]);
  if (!place)
    return (
      <MenuCommands group="Selection">
        <Items />
      </MenuCommands>
    );
  const anchor = (
    <button type="button" className="menu-anchor" aria-label="Cases" tabIndex={-1} style={place} />
  );
  return (
    <Menu
      key={`${place.left} ${place.top}`}
      open
      returnsToSheet
      onOpenChange={() => setPlace(undefined)}
      trigger={anchor}
    >
      <Items />
    </Menu>
  );
}
