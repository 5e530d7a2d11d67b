import { counted } from '#core/model/wording';
import { backUpOpenDataset } from '#workbench/files/backup';
import { exportDataset } from '#workbench/files/export-dataset';
import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../kit/Button';
import { Menu, MenuItem, MenuSeparator } from '../kit/Menu';
import { useIsServed } from '../links/use-served';
import { useView, useWorkbench } from '../sheet/workbench-context';

export function ExportMenu(): ReactNode {
  const isServed = useIsServed();
  return (
    <Menu align="end" trigger={<Button icon={Download}>Export</Button>}>
      <ExportItems isServed={isServed} />
    </Menu>
  );
}

function ExportItems({ isServed }: { readonly isServed?: boolean }): ReactNode {
  const workbench = useWorkbench();
  const isLinked = useView(({ link }) => link !== undefined);
  const inView = useView(({ viewIds }) => viewIds.length);
  const isNarrowed = useView(
    ({ viewIds, caseCount, columns }) =>
      viewIds.length < caseCount || columns.some(({ hidden }) => hidden),
  );
  return (
    <>
      <MenuItem hint="Spreadsheets" onSelect={() => void exportDataset(workbench, 'csv')}>
        CSV
      </MenuItem>
      <MenuItem hint="xlsx" onSelect={() => void exportDataset(workbench, 'xlsx')}>
        Excel
      </MenuItem>
      <MenuItem hint="OpenAI Evals" onSelect={() => void exportDataset(workbench, 'jsonl')}>
        JSONL
      </MenuItem>
      <MenuItem hint="DeepEval" onSelect={() => workbench.set({ dialog: { kind: 'golden' } })}>
        Golden JSON
      </MenuItem>
      <MenuItem
        hint="Workflow and tests"
        onSelect={() => workbench.set({ dialog: { kind: 'for-ci' } })}
      >
        For CI
      </MenuItem>
      {!workbench.frozen && (
        <MenuItem hint="Everything, to restore" onSelect={() => void backUpOpenDataset(workbench)}>
          Backup
        </MenuItem>
      )}
      {isServed && !isLinked && workbench.canEdit && (
        <MenuItem
          hint="Stays linked"
          onSelect={() => workbench.set({ dialog: { kind: 'save-to-folder' } })}
        >
          Save to folder…
        </MenuItem>
      )}
      {isNarrowed && (
        <>
          <MenuSeparator />
          <MenuItem
            hint={`CSV, ${counted(inView, 'case')}`}
            onSelect={() => void exportDataset(workbench, 'csv', { viewOnly: true })}
          >
            Only this view
          </MenuItem>
        </>
      )}
    </>
  );
}
