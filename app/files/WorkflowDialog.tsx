import { localServers } from '#core/ci-export/local-servers';
import { gradedDataset } from '#core/evals/figures';
import { filesBeside } from '#core/folder/layout';
import { hasSource, linkedSuite } from '#core/folder/suite/definition';
import { mainVariant, settingsIn } from '#core/model/variants';
import { secretNames } from '#core/suite/keys';
import { exportWorkflow } from '#workbench/files/export-ci';
import { useState, type ReactNode } from 'react';
import { Failure } from '../kit/Banner';
import { Button, SubmitButton } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { recordedWarning } from './for-ci-choices';

interface WorkflowDialogProps {
  /** The suite's, from the top of its repository. */
  readonly path: string;
  readonly onCopy: () => void;
  readonly onClose: () => void;
}

/** “For CI” in a linked sheet, whose suite, rules and baseline are in the repository already. */
export function WorkflowDialog({ path, onCopy, onClose }: WorkflowDialogProps): ReactNode {
  const workbench = useWorkbench().main;
  const [{ dataset }] = useState(() => gradedDataset(workbench));
  const names = filesBeside(path);
  const { baseline } = names;
  const hasBaseline = useView(({ link }) => link?.folder?.versions[baseline] !== undefined);
  const source = settingsIn(dataset.settings, mainVariant(dataset.settings).id).outputSource?.kind;
  const servers = localServers(dataset);
  const suite = linkedSuite(dataset, '');
  const secrets = secretNames(suite);
  const isReady = hasSource(suite.output) && suite.criteria.length > 0;
  const objection = isReady ? undefined : 'The suite needs a source of outputs and a criterion.';
  return (
    <Dialog
      title="Export for CI"
      description="A zip of a GitHub Actions workflow and the command that it runs."
      width={560}
      onClose={onClose}
      onSubmit={() => {
        onClose();
        void exportWorkflow(workbench, { suite, path, names, hasBaseline });
      }}
      footer={
        <>
          <Button look="quiet" onClick={onCopy}>
            Export a copy with pytest tests…
          </Button>
          <span className="spacer" />
          <SubmitButton autoFocus disabled={!!objection}>
            Download
          </SubmitButton>
        </>
      }
    >
      <p>
        Unzip it at the root of the repository, and commit. Each pull request then runs{' '}
        <code className="folder-path">{path}</code>
        {hasBaseline && ' against its baseline'}. The suite’s own files stay as they are.
      </p>
      <Failure label="Cannot export" message={objection} />
      {!objection && !hasBaseline && (
        <p role="note">
          There is no {baseline} yet, so this workflow will not look for broken cases. To have it do
          so, first press “Accept as baseline” in the gate.
        </p>
      )}
      {secrets.length > 0 && <p>Add these secrets to the repository: {secrets.join(', ')}.</p>}
      {source === 'column' && <p role="note">{recordedWarning}</p>}
      {source === 'command' && (
        <p className="muted">Add workflow steps that install what the suite’s command needs.</p>
      )}
      {servers.length > 0 && (
        <p className="muted">
          The suite calls {servers.join(' and ')}, on this computer. Add a workflow step that starts
          the server, or change the address in the suite.
        </p>
      )}
    </Dialog>
  );
}
