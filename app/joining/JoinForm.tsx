import { readJoinLink, TeamRefusal, type JoinLink } from '#core/sharing/protocol/team-api';
import { joinByLink, ownName } from '#workbench/links/joining';
import { useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { Failure } from '../kit/Banner';
import { Button } from '../kit/Button';
import { TextField } from '../kit/fields';
import { useTask, useTaskFor } from '../kit/use-task';
import { Waiting } from './Waiting';

const longestName = 200;

interface Props {
  /** Without one, the form asks for it. */
  readonly link?: JoinLink;
  /** Of a browser that is a member already. */
  readonly memberName?: string;
  /** What is known to be wrong before any attempt. */
  readonly problem?: string;
  /** With no dataset for the owner's link. */
  readonly onJoined: (datasetId: string | undefined, server: string) => void;
}

function objectionTo(name: string): string | undefined {
  if (name === '') return 'Type your name, so that the others know whose work is whose.';
  return name.length > longestName ? `A name has at most ${longestName} characters.` : undefined;
}

/** Not a `form`, since it also stands in a dialog's. */
export function JoinForm({ link: given, memberName, problem, onJoined }: Props): ReactNode {
  const [pasted, setPasted] = useState('');
  const [typed, setTyped] = useState<string>();
  const [hasTried, setHasTried] = useState(false);
  const knownName = useTaskFor(true, ownName).result;
  const shownName = typed ?? memberName ?? knownName ?? '';
  const name = shownName.trim();
  const link = given ?? readJoinLink(pasted);
  const task = useTask();
  const joinButton = useRef<HTMLButtonElement>(null);
  const refusal = task.cause instanceof TeamRefusal ? task.cause.reason : undefined;
  const nameInUse = refusal === 'taken' ? task.error : undefined;

  const join = (isNewRater?: boolean): void => {
    setHasTried(true);
    if (!link || objectionTo(name) || task.isRunning) return;
    task.start(async (signal, report) => {
      const datasetId = await joinByLink({ link, name, isNewRater }, signal, report);
      if (!signal.aborted) onJoined(datasetId, link.server);
    });
  };
  const joinAsNewRater = (): void => {
    // Its own button is about to go.
    joinButton.current?.focus();
    join(true);
  };
  const joinOnEnter = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || !(event.target instanceof HTMLInputElement)) return;
    event.preventDefault();
    join();
  };
  const changing = (set: (text: string) => void) => (text: string) => {
    set(text);
    if (!task.isRunning) task.cancel();
  };
  return (
    <div className="stack join-form" onKeyDown={joinOnEnter}>
      {!given && (
        <TextField
          label="Link"
          mono
          autoFocus
          placeholder="https://…/#/join/…"
          hint="The owner’s link, or an invite link that you were sent."
          error={
            hasTried && !link
              ? 'Paste the whole link, from “http” to the end of what follows “#/join/”.'
              : undefined
          }
          value={pasted}
          onChange={changing(setPasted)}
        />
      )}
      <TextField
        label="Your name"
        autoFocus={!!given}
        hint={
          memberName === undefined
            ? 'The others see it, and it goes with your ratings.'
            : `You are a member already, and keep the name “${memberName}”.`
        }
        error={nameInUse ?? (hasTried ? objectionTo(name) : undefined)}
        value={shownName}
        onChange={changing(setTyped)}
      />
      {!nameInUse && !task.isRunning && (
        <Failure label="Cannot join" message={task.error ?? problem} />
      )}
      <div className="row">
        <Button
          ref={joinButton}
          look="primary"
          aria-disabled={task.isRunning}
          onClick={() => join()}
        >
          Join
        </Button>
        {refusal === 'answered' && (
          <Button onClick={joinAsNewRater}>Join without those answers</Button>
        )}
        {task.isRunning && (
          <Waiting
            label={task.progress === undefined ? 'Joining' : 'Fetching the dataset'}
            done={task.progress}
            onCancel={task.cancel}
          />
        )}
      </div>
    </div>
  );
}
