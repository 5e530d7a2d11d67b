import { readBackupHeader } from '#core/backup/read';
import { messageOf } from '#core/model/problem';
import type { Rater } from '#core/model/labels/ratings';
import { restoreBackup } from '#workbench/files/restore';
import { readPreferences } from '#workbench/runs/connections';
import { runAppJob } from '#workbench/session/jobs';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { Banner } from '../kit/Banner';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { JobList, useAppJob } from '../sheet/bars/Jobs';

interface Props {
  /** A backup that was dropped on the list, or given to "New dataset". */
  readonly file?: File;
  readonly onClose: () => void;
}

interface Backup {
  readonly file: File;
  /** Who made it, unless this profile did. */
  readonly maker?: Rater;
}

async function lookAt(file: File): Promise<Backup> {
  const [header, { rater }] = await Promise.all([readBackupHeader(file), readPreferences()]);
  return { file, maker: header.rater.id === rater.id ? undefined : header.rater };
}

export default function RestoreDialog({ file: given, onClose }: Props): ReactNode {
  const [backup, setBackup] = useState<Backup>();
  const [failure, setFailure] = useState<string>();
  const fail = (error: unknown): void => setFailure(messageOf(error));
  const running = useAppJob('Restoring');
  const fileInput = useRef<HTMLInputElement>(null);
  // Closing the dialog cancels.
  const close = (): void => {
    running?.cancel();
    onClose();
  };
  useEffect(() => {
    if (given) lookAt(given).then(setBackup, fail);
  }, [given]);
  const restore = (file: File, isMaker: boolean): void => {
    setFailure(undefined);
    void runAppJob('Restoring', (job) =>
      restoreBackup(file, isMaker, job).then(onClose, (error: unknown) => {
        // Once the user has gone to another page, the job's own notice tells of it.
        if (job.signal.aborted || !fileInput.current) throw error;
        fail(error);
      }),
    );
  };
  const choose = (file: File): void => {
    setBackup(undefined);
    setFailure(undefined);
    lookAt(file).then((chosen) => {
      setBackup(chosen);
      if (!chosen.maker) restore(file, false);
    }, fail);
  };
  const name = backup?.maker?.name;
  return (
    <Dialog
      title="Restore a backup"
      description="Nothing is overwritten: a dataset that is already here comes back as a copy."
      onClose={close}
      // Neither answer is the default: a wrong yes gives two people one identity.
      onSubmit={() => undefined}
      footer={
        backup &&
        !running &&
        (backup.maker ? (
          <>
            <Button onClick={() => restore(backup.file, false)}>
              {name ? 'No, I am someone else' : 'No, someone else did'}
            </Button>
            <Button onClick={() => restore(backup.file, true)}>
              <span className="truncate">{name ? `Yes, I am ${name}` : 'Yes, I made it'}</span>
            </Button>
          </>
        ) : (
          <Button look="primary" onClick={() => restore(backup.file, false)}>
            <span className="truncate">Restore {backup.file.name}</span>
          </Button>
        ))
      }
    >
      <input
        ref={fileInput}
        type="file"
        className="backup-file"
        aria-label="Backup file"
        disabled={!!running}
        onChange={({ target }) => {
          if (target.files?.[0]) choose(target.files[0]);
          target.value = '';
        }}
      />
      {backup?.maker && (
        <div className="stack" role="status">
          <strong>{name ? `Are you ${name}?` : 'Did you make this backup?'}</strong>
          <p className="muted">
            {name ?? 'Someone who gave no name'} made {backup.file.name}. If that is you, the
            maker’s ratings become yours. If not, they stay theirs, and yours are kept apart.
          </p>
        </div>
      )}
      {running && <JobList jobs={[running]} />}
      {failure && (
        <Banner label="Restore failed" isError>
          <strong>Nothing was restored.</strong> {failure}
        </Banner>
      )}
    </Dialog>
  );
}
