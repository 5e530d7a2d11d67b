import type { Listed } from '#core/sharing/protocol/team-api';
import { openListed } from '#workbench/links/joining';
import { deleteFromServer } from '#workbench/links/leaving';
import { datasetsOn, forgetTeam, watchTeams, type Team } from '#workbench/links/team-list';
import { notify, notifyFailure } from '#workbench/session/notices';
import { Server } from 'lucide-react';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { Button } from '../kit/Button';
import { EraseButton } from '../kit/EraseButton';
import { useTask, type TaskState } from '../kit/use-task';
import { goToSheet } from '../routes';
import { DeleteFromServer } from './DeleteFromServer';
import { UnsentEdits } from './UnsentEdits';
import { Waiting } from './Waiting';
import { hostOf, roleNames } from './wording';
import './joining.css';

interface RowProps {
  readonly team: Team;
  readonly listed: Listed;
  /** Set while it is being fetched, or has failed to be. */
  readonly opening?: TaskState<void, number>;
  readonly onOpen: () => void;
  readonly onCancel: () => void;
  readonly onDeleted: () => void;
}

function AbsentRow({
  team,
  listed,
  opening: task = {},
  onOpen,
  onCancel,
  onDeleted,
}: RowProps): ReactNode {
  const { id, name, isSeeded } = listed.dataset;
  const role = listed.member?.role ?? 'owner';
  const erase = async (): Promise<void> => {
    await deleteFromServer(team, id);
    notify({ text: `Deleted “${name}” from the team server.` });
    onDeleted();
  };
  return (
    <li className="row">
      <strong className="truncate" dir="auto">
        {name}
      </strong>
      <span className="field-note spacer" role={task.error ? 'alert' : undefined}>
        {task.error ?? (isSeeded ? roleNames[role] : 'Its sharing has not finished')}
      </span>
      {task.isRunning && (
        <Waiting label="Fetching the dataset" done={task.progress} onCancel={onCancel} />
      )}
      {!task.isRunning && role === 'owner' && (
        <DeleteFromServer
          name={name}
          isHeld={false}
          onErase={() => void erase().catch(notifyFailure)}
        />
      )}
      {!task.isRunning && isSeeded && (
        <Button small aria-label={`Open ${name}`} onClick={onOpen}>
          Open
        </Button>
      )}
    </li>
  );
}

function TeamSection({ team }: { team: Team }): ReactNode {
  const host = hostOf(team.server);
  const task = useTask<Listed[]>();
  const ask = (): void => task.start((signal) => datasetsOn(team, signal));
  const askAgain = useEffectEvent(ask);
  useEffect(() => {
    const onFocus = (): void => askAgain();
    onFocus();
    addEventListener('focus', onFocus);
    return () => removeEventListener('focus', onFocus);
  }, []);
  // Not the row's own task: the row goes as soon as its dataset is stored.
  const opening = useTask();
  const [opened, setOpened] = useState<string>();
  const open = (listed: Listed): void => {
    setOpened(listed.dataset.id);
    opening.start(async (signal, report) => {
      const id = await openListed(team, listed, signal, report);
      if (!signal.aborted) goToSheet(id);
    });
  };
  const all = task.result ?? task.earlier;
  const absent = all?.filter(({ dataset }) => !team.held.includes(dataset.id)) ?? [];
  const isNew = team.isOwner && all?.length === 0;
  if (absent.length === 0 && !isNew && !task.error) return null;
  return (
    <section className="team-datasets" aria-label={`On ${host}`}>
      <h2 className="list-heading row">
        <Server />
        {absent.length > 0 ? `On ${host}, and not in this browser` : `Team server ${host}`}
      </h2>
      {isNew && (
        <p className="muted">
          You are an owner here, and nothing is shared yet. Open a dataset and choose “Share”.
        </p>
      )}
      {task.error && (
        <div className="row">
          <p className="muted spacer">The datasets in this browser still work. {task.error}</p>
          <Button small onClick={ask}>
            Try again
          </Button>
          <EraseButton
            small
            question={`Forget ${host}?`}
            loss="The list stops asking it for datasets, and you need a link to open or share any more there. The datasets in this browser stay as they are."
            onErase={() => void forgetTeam(team.server).catch(notifyFailure)}
          >
            Forget this server
          </EraseButton>
        </div>
      )}
      <ul>
        {absent.map((listed) => (
          <AbsentRow
            key={listed.dataset.id}
            team={team}
            listed={listed}
            opening={opened === listed.dataset.id ? opening : undefined}
            onOpen={() => open(listed)}
            onCancel={opening.cancel}
            onDeleted={ask}
          />
        ))}
      </ul>
    </section>
  );
}

/** What this browser may open on the servers that it has joined, and lacks. */
export default function TeamDatasets(): ReactNode {
  const [teams, setTeams] = useState<readonly Team[]>([]);
  useEffect(() => watchTeams(setTeams), []);
  return (
    <>
      <UnsentEdits />
      {teams.map((team) => (
        <TeamSection key={team.server} team={team} />
      ))}
    </>
  );
}
