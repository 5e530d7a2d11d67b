import { messageOf } from '#core/problem';
import { restoreBackup } from '#workbench/backup';
import { useState, type ReactNode } from 'react';
import { Banner } from '../kit/Banner';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { Checkbox } from '../kit/fields';
import { useJob } from './use-job';

interface Props {
  /** A backup that was dropped on the list, or given to "New dataset". */
  readonly file?: File;
  /** With no datasets here, the likeliest backup is the user's own from before the data was lost. */
  readonly isListEmpty: boolean;
  readonly onClose: () => void;
}

export default function RestoreDialog({ file: given, isListEmpty, onClose }: Props): ReactNode {
  const [chosen, setChosen] = useState<File>();
  const [isOwn, setIsOwn] = useState(isListEmpty);
  const [failure, setFailure] = useState<string>();
  const { progress, start } = useJob('Restoring', (error) => setFailure(messageOf(error)));
  const file = chosen ?? given;
  const restore = (backup: File): void => {
    setChosen(backup);
    setFailure(undefined);
    start((job) => restoreBackup(backup, isOwn, job).then(onClose));
  };
  return (
    <Dialog
      title="Restore a backup"
      description="Nothing is overwritten: a dataset that is already here comes back as a copy."
      onClose={onClose}
      onSubmit={() => file && restore(file)}
      footer={
        file &&
        !progress && (
          <Button type="submit" look="primary">
            <span className="truncate">Restore {file.name}</span>
          </Button>
        )
      }
    >
      <Checkbox
        label="I made this backup: count its ratings as mine"
        checked={isOwn}
        disabled={!!progress}
        onChange={setIsOwn}
      />
      <input
        type="file"
        className="backup-file"
        aria-label="Backup file"
        disabled={!!progress}
        onChange={({ target }) => {
          if (target.files?.[0]) restore(target.files[0]);
          target.value = '';
        }}
      />
      {progress}
      {failure && (
        <Banner label="Restore failed" isError>
          <strong>Nothing was restored.</strong> {failure}
        </Banner>
      )}
    </Dialog>
  );
}
