import type { Eval, Version } from '#core/evals/model';
import { latestVersion } from '#core/evals/versions';
import {
  deleteEval,
  renameEval,
  usualRepeats,
  openVersionSheet,
  type EvalLibrary,
} from '#workbench/runs/evals';
import { notifyFailure } from '#workbench/session/notices';
import { Ellipsis, FileUp, Pencil, Play, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Button, IconButton } from '../kit/Button';
import { Menu, MenuItem } from '../kit/Menu';
import { goToSheet } from '../routes';
import { ImportReportDialog } from './ImportReportDialog';
import { NoteField } from './NoteField';
import { PassRateChart } from './PassRateChart';
import { RunDialog } from './RunDialog';
import { RunTable } from './RunTable';
import { useCanEdit } from './team';
import { UnfinishedVersion } from './UnfinishedVersion';
import { VersionLog } from './VersionLog';

export function EvalView({ theEval, library }: { theEval: Eval; library: EvalLibrary }): ReactNode {
  const [toRun, setToRun] = useState<{ version: Version; usualRepeats: number }>();
  const [isOpening, setOpening] = useState(false);
  const [isImporting, setImporting] = useState(false);
  const canEdit = useCanEdit();
  const runs = library.runs.filter(({ evalId }) => evalId === theEval.id);
  const latest = latestVersion(theEval);
  const askToRun = (version: Version): void => {
    usualRepeats(theEval.datasetId).then(
      (usual) => setToRun({ version, usualRepeats: usual }),
      notifyFailure,
    );
  };
  const edit = (from?: Version): void => {
    setOpening(true);
    openVersionSheet(theEval, from)
      .then(goToSheet, notifyFailure)
      .finally(() => setOpening(false));
  };
  return (
    <>
      <div className="row">
        <div className="spacer">
          <NoteField
            label="Eval name"
            className="eval-name"
            stored={theEval.name}
            onSave={(name) => name.trim() && renameEval(theEval, name.trim())}
          />
          <p className="muted">
            Version {latest.number} · {theEval.criteria.map(({ config }) => config.name).join(', ')}
          </p>
        </div>
        {canEdit && (
          <>
            <Button icon={FileUp} onClick={() => setImporting(true)}>
              Import a report
            </Button>
            <Button icon={Pencil} disabled={isOpening} onClick={() => edit()}>
              {isOpening ? 'Opening…' : 'Edit'}
            </Button>
            <Button look="primary" icon={Play} onClick={() => askToRun(latest)}>
              Run
            </Button>
            <Menu
              align="end"
              trigger={<IconButton icon={Ellipsis} label="Actions for this eval" />}
            >
              <MenuItem icon={Trash2} onSelect={() => deleteEval(theEval)}>
                Delete
              </MenuItem>
            </Menu>
          </>
        )}
      </div>
      <UnfinishedVersion
        theEval={theEval}
        opening={library.opened.get(theEval.id)}
        onContinue={() => edit()}
      />
      <PassRateChart runs={runs} />
      <RunTable title="Runs" runs={runs} evals={[theEval]} />
      <VersionLog theEval={theEval} runs={runs} onRun={askToRun} onEdit={edit} />
      {isImporting && <ImportReportDialog theEval={theEval} onClose={() => setImporting(false)} />}
      {toRun && (
        <RunDialog
          theEval={theEval}
          {...toRun}
          caseCount={library.caseCount}
          onClose={() => setToRun(undefined)}
        />
      )}
    </>
  );
}
