import type { RowLines } from '#core/model/dataset';
import {
  Ellipsis,
  Redo2,
  Rows2,
  Rows3,
  Rows4,
  TextSearch,
  TrafficCone,
  type LucideIcon,
} from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from '../../kit/Button';
import { withModifier } from '../../kit/keys';
import { Menu, MenuItem, MenuSeparator } from '../../kit/Menu';
import { openReplaceBar } from '../use-page-shortcuts';
import { useView, useWorkbench } from '../workbench-context';

const heights: { lines: RowLines; label: string; icon: LucideIcon }[] = [
  { lines: 1, label: 'Row height: short', icon: Rows4 },
  { lines: 3, label: 'Row height: medium', icon: Rows3 },
  { lines: 6, label: 'Row height: tall', icon: Rows2 },
];

function Items(): ReactNode {
  const workbench = useWorkbench();
  const redoLabel = useView((state) => state.redoLabel);
  const current = useView((state) => state.settings.rowLines) ?? 1;
  return (
    <>
      <MenuItem
        icon={Redo2}
        hint={withModifier('Shift+Z')}
        disabled={!redoLabel}
        onSelect={() => workbench.redo()}
      >
        {redoLabel ? `Redo: ${redoLabel}` : 'Redo'}
      </MenuItem>
      <MenuItem
        icon={TextSearch}
        hint={withModifier('H')}
        disabled={!!workbench.limitedTo}
        onSelect={() => openReplaceBar(workbench)}
      >
        Find and replace
      </MenuItem>
      {workbench.canEdit && (
        <MenuItem icon={TrafficCone} onSelect={() => workbench.set({ dialog: { kind: 'gate' } })}>
          Gate for CI
        </MenuItem>
      )}
      <MenuSeparator />
      {heights.map(({ lines, label, icon }) => (
        <MenuItem
          key={lines}
          icon={icon}
          hint={lines === current ? '✓' : undefined}
          onSelect={() => workbench.setSetting('rowLines', lines)}
        >
          {label}
        </MenuItem>
      ))}
    </>
  );
}

export function MoreMenu(): ReactNode {
  return (
    <Menu returnsToSheet trigger={<IconButton icon={Ellipsis} label="More tools" />}>
      <Items />
    </Menu>
  );
}
