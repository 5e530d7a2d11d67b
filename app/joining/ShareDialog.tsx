import type { InviteRole } from '#core/sharing/team-api';
import { createInviteLink, ownedTeams, shareSheet } from '#workbench/links/inviting';
import { useState, type ReactNode } from 'react';
import { Failure } from '../kit/Banner';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { SelectField, TextField } from '../kit/fields';
import { useTask } from '../kit/use-task';
import { useWorkbench } from '../sheet/workbench-context';

const options = [
  { value: 'editor', label: 'Can edit' },
  { value: 'rater', label: 'Can rate' },
  { value: 'viewer', label: 'Can view' },
] as const;

export default function ShareDialog({ onClose }: { onClose: () => void }): ReactNode {
  const workbench = useWorkbench();
  const [role, setRole] = useState<InviteRole>('editor');
  const task = useTask<{ link: string }>();
  const create = (): void =>
    task.start(async (signal) => {
      const [team] = await ownedTeams();
      if (team) await shareSheet(workbench, team, signal);
      return createInviteLink(workbench.id, role, signal);
    });
  return (
    <Dialog title="Share" onClose={onClose}>
      <SelectField label="Role" value={role} options={options} onChange={setRole} />
      <Button onClick={create}>Create invite link</Button>
      <Failure label="Not shared" message={task.error} />
      {task.result && <TextField label="Invite link" value={task.result.link} onChange={String} />}
    </Dialog>
  );
}
