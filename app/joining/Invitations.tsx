import type { Share } from '#core/sharing/link/status';
import type { InviteRole } from '#core/sharing/protocol/team-api';
import {
  createInviteLink,
  shareSheet,
  type NewInvite,
  type SharingOptions,
} from '#workbench/links/inviting';
import { stopSharing } from '#workbench/links/leaving';
import { notifyFailure } from '#workbench/session/notices';
import { Link2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Failure } from '../kit/Banner';
import { Button } from '../kit/Button';
import { SelectField } from '../kit/fields';
import { useTask } from '../kit/use-task';
import { useWorkbench } from '../sheet/workbench-context';
import { InviteField } from './InviteField';
import { OpenInvites } from './OpenInvites';
import { useOutsideRaters } from './use-outside-raters';
import { Waiting } from './Waiting';
import { roleNames, roleRights } from './wording';

const roleOptions = (['editor', 'rater', 'viewer'] as const).map((value) => ({
  value,
  label: roleNames[value],
}));

interface Props {
  readonly share?: Share;
  /** Where a dataset that is not shared yet is to go. */
  readonly team?: SharingOptions['teams'][number];
}

export function Invitations({ share, team }: Props): ReactNode {
  const { id, sheet } = useWorkbench();
  const [role, setRole] = useState<InviteRole>('editor');
  const outsiders = useOutsideRaters(share);
  const [chosen, setChosen] = useState('');
  const rater = outsiders.has(chosen) ? chosen : undefined;
  const task = useTask<NewInvite>();
  const isSeeded = !!share?.isSeeded;

  const create = (): void => {
    if (task.isRunning) return;
    task.start(async (signal) => {
      if (team) await shareSheet(sheet, team, signal);
      return createInviteLink(id, role, rater, signal);
    });
  };
  const cancel = (): void => {
    task.cancel();
    if (!isSeeded) stopSharing(id).catch(notifyFailure);
  };
  const onEnded = (invite: string): void => {
    if (invite === task.result?.id) task.cancel();
  };
  return (
    <>
      {outsiders.size > 0 && (
        <SelectField
          label="Link for"
          hint="Someone whose answers are already here needs a link of their own to go on with them."
          value={rater ?? ''}
          options={[
            { value: '', label: 'Anyone new' },
            ...[...outsiders].map(([value, label]) => ({ value, label })),
          ]}
          onChange={setChosen}
        />
      )}
      <div className="row invite-row">
        <SelectField label="Role" value={role} options={roleOptions} onChange={setRole} />
        <Button
          look="primary"
          icon={Link2}
          autoFocus
          aria-disabled={task.isRunning}
          onClick={create}
        >
          Create invite link
        </Button>
        <p className="field-note">Whoever has it can {roleRights[role]}.</p>
      </div>
      {task.isRunning && (
        <Waiting label={isSeeded ? 'Creating the link' : 'Sending the dataset'} onCancel={cancel} />
      )}
      <Failure label="No link was created" message={task.error} />
      {task.result && <InviteField invite={task.result} />}
      {isSeeded && <OpenInvites outsiders={outsiders} newest={task.result?.id} onEnded={onEnded} />}
    </>
  );
}
