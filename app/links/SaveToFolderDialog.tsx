import { slugOf } from '#core/ci-export/ci-files';
import { saveToFolder } from '#workbench/links/linking';
import { readServedFolder } from '#workbench/links/served';
import { useState, type ReactNode } from 'react';
import { Button, SubmitButton } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { TextField } from '../kit/fields';
import { useTask, useTaskFor } from '../kit/use-task';
import { useWorkbench } from '../sheet/workbench-context';
import { ExistingSuites } from './ExistingSuites';
import { leftOutOf } from './left-out';
import { browserParts, sharedParts } from './wording';
import './links.css';

export default function SaveToFolderDialog({ onClose }: { onClose: () => void }): ReactNode {
  const workbench = useWorkbench();
  const [folder, setFolder] = useState(() => slugOf(workbench.draft.settings.name));
  const served = useTaskFor(workbench, readServedFolder).result;
  const { start, cancel, isRunning, error } = useTask();
  const leftOut = leftOutOf(workbench.draft);
  const save = (): void => {
    if (isRunning) return;
    start(async (signal) => {
      await saveToFolder(workbench, folder.trim() || '.', signal);
      if (!signal.aborted) onClose();
      workbench.notify({ text: 'Saved to the folder. From now on, each follows the other.' });
    });
  };
  return (
    <Dialog
      title="Save to folder"
      description="The dataset becomes a suite in the served folder, and stays linked to it."
      width={520}
      onClose={onClose}
      onSubmit={save}
      footer={
        <>
          {isRunning && <progress className="spacer" aria-label="Saving to the folder" />}
          <Button onClick={onClose}>Cancel</Button>
          <SubmitButton aria-disabled={isRunning}>Save and link</SubmitButton>
        </>
      }
    >
      {served && workbench.state.share && <ExistingSuites served={served} onLinked={onClose} />}
      <TextField
        label="Folder"
        mono
        autoFocus
        hint={served && <span className="folder-path">In {served.path}. No file is replaced.</span>}
        error={error}
        value={folder}
        onChange={(name) => {
          if (!isRunning) cancel();
          setFolder(name);
        }}
      />
      <p>
        <strong>Written:</strong> {sharedParts}. They go into <code>suite.yaml</code>,{' '}
        <code>cases.jsonl</code> and a file for each rater in <code>answers</code>.
      </p>
      <p>
        <strong>Not in the folder:</strong> {browserParts}.
      </p>
      {leftOut.length > 0 && (
        <div>
          <strong>Also left out:</strong>
          <ul className="left-out" aria-label="Also left out">
            {leftOut.map((text) => (
              <li key={text}>{text}</li>
            ))}
          </ul>
        </div>
      )}
    </Dialog>
  );
}
