import { selectionOf } from '#workbench/session/selection';
import { Dices, FilePlus2, Layers, Merge, Plus, Send, Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { Menu, MenuButton, MenuItem, MenuSeparator } from '../../kit/Menu';
import { useView, useWorkbench } from '../workbench-context';

function SendItem(): ReactNode {
  const workbench = useWorkbench();
  const { ids } = selectionOf(workbench.state);
  return (
    <MenuItem
      icon={Send}
      disabled={ids.length === 0}
      onSelect={() => workbench.set({ dialog: { kind: 'send', ids } })}
    >
      Send to a dataset
    </MenuItem>
  );
}

function BatchesItem(): ReactNode {
  const workbench = useWorkbench();
  if (
    !workbench.draft.cases.some(
      ({ provenance }) => provenance?.source === 'generated' && !provenance.copied,
    )
  )
    return null;
  return (
    <MenuItem icon={Layers} onSelect={() => workbench.set({ dialog: { kind: 'batches' } })}>
      Generated batches
    </MenuItem>
  );
}

export function CasesMenu(): ReactNode {
  const workbench = useWorkbench();
  const labelFirst = useView((state) => state.labelFirst);
  return (
    <Menu returnsToSheet trigger={<MenuButton icon={Plus}>Cases</MenuButton>}>
      <MenuItem icon={FilePlus2} onSelect={() => workbench.set({ dialog: { kind: 'append' } })}>
        Append a file
      </MenuItem>
      <MenuItem icon={Merge} onSelect={() => workbench.set({ dialog: { kind: 'update' } })}>
        Update from a suite
      </MenuItem>
      <SendItem />
      <MenuSeparator />
      <MenuItem icon={Sparkles} onSelect={() => workbench.set({ dialog: { kind: 'generate' } })}>
        Generate cases
      </MenuItem>
      <BatchesItem />
      <MenuSeparator />
      <MenuItem
        icon={Dices}
        disabled={!!labelFirst}
        onSelect={() => workbench.set({ dialog: { kind: 'holdout' } })}
      >
        Draw a holdout
      </MenuItem>
    </Menu>
  );
}
