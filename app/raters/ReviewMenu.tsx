import { EyeOff, Gavel, Merge, Scale, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import { Menu, MenuItem, MenuSeparator } from '../kit/Menu';
import { useView, useWorkbench } from '../sheet/workbench-context';

export function ReviewMenu(): ReactNode {
  const workbench = useWorkbench();
  const labelFirst = useView((state) => state.labelFirst);
  return (
    <Menu
      returnsToSheet
      trigger={
        <Button look="quiet" icon={Users}>
          Review
        </Button>
      }
    >
      <MenuItem
        icon={EyeOff}
        disabled={labelFirst === 'expected'}
        onSelect={() => workbench.setLabelFirst('expected')}
      >
        Label first: expected values
      </MenuItem>
      <MenuItem
        icon={EyeOff}
        disabled={labelFirst === 'rating'}
        onSelect={() => workbench.setLabelFirst('rating')}
      >
        Label first: ratings
      </MenuItem>
      <MenuSeparator />
      <MenuItem icon={Merge} onSelect={() => workbench.set({ dialog: { kind: 'merge' } })}>
        Merge a file
      </MenuItem>
      <MenuItem icon={Users} onSelect={() => workbench.set({ dialog: { kind: 'agreement' } })}>
        Agreement between raters
      </MenuItem>
      <MenuItem icon={Gavel} onSelect={() => workbench.set({ dialog: { kind: 'disagreements' } })}>
        Settle disagreements
      </MenuItem>
      <MenuSeparator />
      <MenuItem
        icon={Scale}
        disabled={!!labelFirst}
        onSelect={() => workbench.set({ dialog: { kind: 'trust' } })}
      >
        Trust in a criterion
      </MenuItem>
    </Menu>
  );
}
