import type { LinkRequest, LinkStatus } from '#core/folder/link-status';
import { baseUrlOf } from '#core/services/addresses';
import { counted } from '#core/model/wording';
import { askLink } from '#workbench/links/link';
import { notify, notifyFailure } from '#workbench/session/notices';
import { ChevronRight, Copy } from 'lucide-react';
import { Fragment, useState, type ReactNode } from 'react';
import { Banner } from '../kit/Banner';
import { Button } from '../kit/Button';
import { EraseButton } from '../kit/EraseButton';
import { focusSheet } from '../kit/focus';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { ConnectButton, useUnconnectedModel } from './ConnectButton';
import { OtherBranchBanner } from './OtherBranchBanner';
import { MovedSuites } from './MovedSuites';
import { branchName } from './short-path';
import { serveCommand } from './wording';

interface Props {
  readonly link: LinkStatus;
}

interface Matter {
  readonly label: string;
  readonly text: ReactNode;
  readonly actions?: ReactNode;
  /** Set for an offer, which can be dismissed for good. */
  readonly offer?: string;
}

/** Says why nothing is being written or read. */
export function StoppedBanner({ link }: Props): ReactNode {
  if (link.followed !== undefined)
    return <OtherBranchBanner link={link} followed={link.followed} />;
  if (link.phase === 'paused') {
    return (
      <Banner label="Link paused" isError actions={<MovedSuites suite={link.suite} />}>
        <strong>Paused.</strong> <span className="folder-problem">{link.problem}</span> Your edits
        are kept in this browser, and the link carries on by itself once this is mended.
      </Banner>
    );
  }
  if (link.phase !== 'offline') return null;
  const command = serveCommand(link, location.port);
  const copy = (): void =>
    void navigator.clipboard
      .writeText(command)
      .then(() => notify({ text: 'Copied the command.' }), notifyFailure);
  return (
    <Banner
      label="Folder offline"
      actions={
        <>
          <MovedSuites suite={link.suite} />
          <Button small icon={Copy} onClick={copy}>
            Copy command
          </Button>
        </>
      }
    >
      <strong>The folder is not being served.</strong> Your edits are kept in this browser, and are
      merged when you run <code className="folder-command">{command}</code>
    </Banner>
  );
}

/** The most pressing first. */
function useMatters(link: LinkStatus): Matter[] {
  const workbench = useWorkbench();
  const model = useUnconnectedModel();
  const [isAsking, setAsking] = useState(false);
  const { conflictCount, readOnly, held, newCalls, isPutBack, setAside, ids } = link;
  const ask = (request: LinkRequest): void => {
    // The banner may go, and the focus with it.
    focusSheet();
    setAsking(true);
    askLink(workbench, request)
      .catch(notifyFailure)
      .finally(() => setAsking(false));
  };
  const button = (label: string, request: LinkRequest): ReactNode => (
    <Button small data-advances disabled={isAsking} onClick={() => ask(request)}>
      {label}
    </Button>
  );

  const matters: (Matter | false | undefined)[] = [
    conflictCount > 0 && {
      label: 'Conflicts',
      text: (
        <>
          <strong>{counted(conflictCount, 'conflict')} with the folder.</strong> Both sides changed
          the same thing, and neither is overwritten until you choose.
        </>
      ),
      actions: (
        <Button small onClick={() => workbench.set({ dialog: { kind: 'conflicts' } })}>
          Resolve…
        </Button>
      ),
    },
    readOnly !== undefined && {
      label: 'Read-only cases',
      text: (
        <>
          <strong>The cases are read-only.</strong> {readOnly} Converting writes a JSONL file beside
          it, and points the suite at that.
        </>
      ),
      actions: button('Convert to JSONL', { kind: 'convert' }),
    },
    isPutBack && {
      label: 'Files put back',
      text: (
        <>
          <strong>Git took the team’s edits out of the files.</strong> They are still in every
          member’s sheet. Nothing is written until you choose, or bring them back with{' '}
          <code>git stash pop</code>.
        </>
      ),
      actions: (
        <>
          {button('Write them again', { kind: 'after-put-back', side: 'sheet' })}
          <EraseButton
            small
            question="Discard the team’s edits?"
            loss="Every member loses the edits that the files lack, except their own ratings and answers."
            onErase={() => ask({ kind: 'after-put-back', side: 'disk' })}
          >
            Discard
          </EraseButton>
        </>
      ),
    },
    newCalls && {
      label: 'New in the suite',
      text: (
        <>
          <strong>An edit in the shared sheet waits for your say.</strong> Whoever runs the suite
          would then <span className="folder-path">{newCalls.calls.join(', and ')}</span>.{' '}
          {!newCalls.canAllow && 'To accept that, make the same edit in the suite’s file.'}
        </>
      ),
      actions: (
        <>
          {newCalls.canAllow &&
            button('Write it to the suite', { kind: 'allow', calls: newCalls.calls })}
          <EraseButton
            small
            question="Take the edit out of the shared sheet?"
            loss="For every member, the prompt, request, column or criterion goes back to what the suite has. One that the suite lacks is deleted."
            onErase={() => ask({ kind: 'refuse' })}
          >
            Keep the suite’s
          </EraseButton>
        </>
      ),
    },
    held !== undefined &&
      !newCalls &&
      !isPutBack && {
        label: 'Not written',
        text: (
          <>
            <strong>Some edits are not in the folder yet.</strong> {held}
          </>
        ),
      },
    ...setAside.map(({ branch, count }) => ({
      label: `Edits set aside for ${branchName(branch)}`,
      text: (
        <>
          <strong>
            {counted(count, 'edit')} set aside for <bdi>{branchName(branch)}</bdi>.
          </strong>{' '}
          What was not yet written when you left it waits until you are on it again.
        </>
      ),
      actions: (
        <>
          {button('Bring them here', { kind: 'bring', branch })}
          <EraseButton
            small
            question={`Discard the edits for ${branchName(branch)}?`}
            loss={`${counted(count, 'edit')} that the folder never got will be erased.`}
            onErase={() => ask({ kind: 'discard', branch })}
          >
            Discard
          </EraseButton>
        </>
      ),
    })),
    model && {
      label: 'Model not connected',
      offer: `connect ${baseUrlOf(model)}`,
      text: (
        <>
          <strong>
            The model “<bdi>{model.model}</bdi>” is not connected yet.
          </strong>{' '}
          The suite has it at {baseUrlOf(model)}. Its key stays in this browser, and is never
          written to the folder.
        </>
      ),
      actions: <ConnectButton model={model} />,
    },
    ids === 'cells' &&
      readOnly === undefined && {
        label: 'No ids',
        offer: 'add ids',
        text: (
          <>
            <strong>These cases have no ids,</strong> so an edited one can be taken for a new one.
            Adding ids changes every case in the file once.
          </>
        ),
        actions: button('Add ids', { kind: 'add-ids' }),
      },
  ];
  return matters.filter((matter) => !!matter);
}

/** One banner at a time. The others are a click away. */
export function LinkBanner({ link }: Props): ReactNode {
  const workbench = useWorkbench();
  const declined = useView(({ preferences }) => preferences.declinedOffers) ?? [];
  const keyOf = ({ offer }: Matter): string => `${workbench.id} ${offer}`;
  const matters = useMatters(link).filter((matter) => !declined.includes(keyOf(matter)));
  // Whenever the list changes, its most pressing matter shows again.
  const list = matters.map(({ label }) => label).join('\n');
  const [turned, setTurned] = useState({ list, index: 0 });
  const index = turned.list === list ? turned.index : 0;
  const matter = matters[index];
  if (link.phase === 'paused' || link.phase === 'offline') return <StoppedBanner link={link} />;
  if (!matter) return null;
  const decline = (): void => {
    focusSheet();
    workbench.setPreferences({ declinedOffers: [...declined, keyOf(matter)] });
  };
  const next = matters.length > 1 && (
    <Button
      small
      look="quiet"
      onClick={() => setTurned({ list, index: (index + 1) % matters.length })}
    >
      <span className="visually-hidden">Next notice: this is</span> {index + 1} of {matters.length}
      <ChevronRight />
    </Button>
  );
  return (
    <Banner
      label={matter.label}
      actions={
        <>
          <Fragment key={matter.label}>{matter.actions}</Fragment>
          {next}
        </>
      }
      onDismiss={matter.offer ? decline : undefined}
    >
      {matter.text}
    </Banner>
  );
}
