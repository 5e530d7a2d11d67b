import { isCutOff } from '#core/sharing/link/status';
import { objectionToSharing, sharingOptions } from '#workbench/links/inviting';
import { obstacleTo } from '#workbench/links/joining';
import { useMemo, useState, type ReactNode } from 'react';
import { Failure } from '../kit/Banner';
import { Button } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { SelectField } from '../kit/fields';
import { useTaskFor } from '../kit/use-task';
import { goToSheet } from '../routes';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { Invitations } from './Invitations';
import { JoinForm } from './JoinForm';
import { LeaveButtons } from './LeaveButtons';
import { Members } from './Members';
import { hostOf } from './wording';
import './joining.css';

const inTrash = 'This dataset is in the trash, where nothing is sent or fetched. Restore it first.';

function AboutTeamServers(): ReactNode {
  return (
    <p>
      To work in one sheet with other people, one of you runs <code>goldsheet team</code>. That
      starts a team server, which keeps shared datasets and prints the owner’s link. Paste that link
      here to share on it. No dataset is sent until you create an invite link.
    </p>
  );
}

/** Opening it sends nothing: the first invite link is what shares a dataset. */
export default function ShareDialog({ onClose }: { onClose: () => void }): ReactNode {
  const workbench = useWorkbench();
  const share = useView((state) => state.share);
  const name = useView((state) => state.settings.name);
  const tooLarge = useView((state) => objectionToSharing(state.caseCount));
  const [chosen, setChosen] = useState<{ server?: string; isAdding?: boolean }>({});
  const occasion = useMemo(() => [chosen, share?.dataset], [chosen, share?.dataset]);
  const { result: options, error } = useTaskFor(occasion, () => sharingOptions(workbench.id));
  const teams = options?.teams ?? [];
  const team = teams.find(({ server }) => server === chosen.server) ?? teams[0];
  const isLocal = !share && options?.isShared === false;
  const obstacle = isLocal ? (tooLarge ?? obstacleTo(location.origin)) : undefined;
  const refusal = options?.isTrashed ? inTrash : obstacle;
  const needsLink = isLocal && !refusal && (!team || chosen.isAdding);
  const target = isLocal && !refusal && !needsLink ? team : undefined;
  const isOwner = share?.me.role === 'owner' && !isCutOff(share);

  const onJoined = (datasetId: string | undefined, server: string): void => {
    if (datasetId) goToSheet(datasetId);
    else setChosen({ server });
  };
  const footer = (
    <>
      {share && <LeaveButtons share={share} onLeft={onClose} />}
      {isLocal && !refusal && team && (
        <Button look="quiet" onClick={() => setChosen({ ...chosen, isAdding: !chosen.isAdding })}>
          {chosen.isAdding ? 'Back' : 'Use another team server'}
        </Button>
      )}
      <span className="spacer" />
      <Button onClick={onClose}>Done</Button>
    </>
  );
  return (
    <Dialog title={`Share “${name}”`} width={600} onClose={onClose} footer={footer}>
      <Failure label="Cannot share" message={error ?? refusal} />
      {needsLink && <AboutTeamServers />}
      {needsLink && <JoinForm onJoined={onJoined} />}
      {target && teams.length > 1 && (
        <SelectField
          label="Team server"
          value={target.server}
          options={teams.map(({ server }) => ({ value: server, label: hostOf(server) }))}
          onChange={(server) => setChosen({ server })}
        />
      )}
      {target && (
        <p>
          This dataset is only in this browser. The first invite link sends all of it, with its
          ratings, evals and runs, to <strong>{target.server}</strong>. Your keys stay here.
        </p>
      )}
      {share && (
        <p>
          {isCutOff(share) ? 'This dataset was' : 'This dataset is'} shared on{' '}
          <strong>{share.server}</strong>. {share.stop?.message}{' '}
          {!isOwner && !share.stop && 'Only an owner can invite others.'}
        </p>
      )}
      {(target ?? isOwner) && <Invitations share={share} team={target} />}
      {share && !isCutOff(share) && <Members share={share} />}
      {(target ?? (share && !isCutOff(share))) && (
        <p className="field-note">
          Blind labelling is kept by the page alone. Every member’s browser has all ratings, outputs
          and verdicts, even while “label first” or a blind review hides them.
        </p>
      )}
    </Dialog>
  );
}
