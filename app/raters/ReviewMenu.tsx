import { EyeOff, Scale, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import { Menu, MenuItem } from '../kit/Menu';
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
