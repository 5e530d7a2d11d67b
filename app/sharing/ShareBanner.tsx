import type { Share, Stop } from '#core/sharing/link/status';
import { keepAsLocal } from '#workbench/links/keep-as-local';
import { notifyFailure } from '#workbench/session/notices';
import { useEffect, useState, type ReactNode } from 'react';
import { Banner } from '../kit/Banner';
import { Button } from '../kit/Button';
import { EraseButton } from '../kit/EraseButton';
import { focusSheet } from '../kit/focus';
import { useWorkbench } from '../sheet/workbench-context';
import { stopWords } from './stop-words';
import { useShared, useSharedTab } from './use-shared';

/** A shorter break is told by the sync status alone. */
const patience = 30_000;

function TryAgain(): ReactNode {
  const tab = useSharedTab();
  const workbench = useWorkbench();
  const [isTrying, setTrying] = useState(false);
  const tryAgain = async (): Promise<void> => {
    // The banner may go, and the focus with it.
    focusSheet();
    setTrying(true);
    await tab.ask('retry');
    // A refusal that is the same as before changes nothing on screen, so the attempt must.
    await new Promise((resolve) => setTimeout(resolve, 2000));
  };
  const run = (): void =>
    void tryAgain()
      .catch((error: unknown) => notifyFailure(error, workbench.sheet))
      .finally(() => setTrying(false));
  return (
    <Button small disabled={isTrying} onClick={run}>
      {isTrying ? 'Trying…' : 'Try again'}
    </Button>
  );
}

function KeepLocal(): ReactNode {
  const workbench = useWorkbench();
  return (
    <EraseButton
      small
      look="quiet"
      question="Keep as a local dataset?"
      loss="This copy stays in this browser, with all your edits. It no longer follows the team’s: what is unsent is never sent, and the list of overwritten edits goes."
      onErase={() => void keepAsLocal(workbench).then(focusSheet, notifyFailure)}
    >
      Keep as a local dataset
    </EraseButton>
  );
}

function Stopped({ stop }: { readonly stop: Stop }): ReactNode {
  const { label, text, remedy } = stopWords(stop);
  const actions = (
    <>
      {remedy === 'retry' && <TryAgain />}
      {/* A link whose worker has died answers no request. */}
      {(remedy === 'reload' || stop.reason === 'failed') && (
        <Button small onClick={() => location.reload()}>
          Reload
        </Button>
      )}
      <KeepLocal />
    </>
  );
  return (
    <Banner label={label} isError actions={actions}>
      <strong>{label}.</strong> {text} This copy and its unsent edits are kept in this browser.
    </Banner>
  );
}

function Unreachable({ server }: { readonly server: string }): ReactNode {
  const problem = useShared(({ sync }) => sync.problem);
  const [isShown, setShown] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setShown(true), patience);
    return () => clearTimeout(timer);
  }, []);
  if (!isShown) return null;
  const dismiss = (): void => {
    focusSheet();
    setShown(false);
  };
  const actions = (
    <>
      <TryAgain />
      <KeepLocal />
    </>
  );
  return (
    <Banner label="Team server out of reach" actions={actions} onDismiss={dismiss}>
      <strong>The team server at {new URL(server).host} is out of reach.</strong> {problem} You can
      go on working. This copy and its unsent edits are kept, and are sent when it is back.
    </Banner>
  );
}

function Unread({ text }: { readonly text: string }): ReactNode {
  const [isShown, setShown] = useState(true);
  const dismiss = (): void => {
    focusSheet();
    setShown(false);
  };
  return (
    isShown && (
      <Banner label="Results missing" isError onDismiss={dismiss}>
        {text}
      </Banner>
    )
  );
}

/** Says why nothing is being sent or fetched. */
export function ShareBanner({ share: { stop, server } }: { readonly share: Share }): ReactNode {
  const isReached = useShared(
    ({ sync: { phase, problem } }) => phase === 'synced' || (phase === 'syncing' && !problem),
  );
  const unread = useShared(({ sync }) => sync.unread);
  if (stop) return <Stopped stop={stop} />;
  if (isReached && unread) return <Unread key={unread} text={unread} />;
  return !isReached && <Unreachable server={server} />;
}
