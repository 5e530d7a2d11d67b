import { readJoinLink, type JoinLink } from '#core/sharing/protocol/team-api';
import { prepareToJoin, previewLink } from '#workbench/links/joining';
import { useEffect, useMemo, type ReactNode } from 'react';
import { navigate } from 'wouter/use-hash-location';
import { HomeLink } from '../kit/HomeLink';
import { useTaskFor } from '../kit/use-task';
import { sheetPath } from '../routes';
import { CopiesHere } from './CopiesHere';
import { JoinForm } from './JoinForm';
import { hostOf, roleRights } from './wording';
import './joining.css';

/**
 * Another server's link is pasted, and comes in the history's state. If the address could name a
 * server, any page could make this one join it.
 */
function linkOf(inAddress = ''): JoinLink | undefined {
  // A message may have left a full stop or a bracket on it.
  const secret = /^[\w-]+/.exec(inAddress)?.[0];
  return secret ? { server: location.origin, secret } : readJoinLink(String(history.state));
}

/** Replaced, so that the secret is neither in the address nor behind Back. */
function leave(datasetId: string | undefined): void {
  navigate(datasetId ? sheetPath(datasetId) : '/', { replace: true });
}

export default function JoinPage({ params }: { params: { secret?: string } }): ReactNode {
  const link = useMemo(() => linkOf(params.secret), [params.secret]);
  const { result: preview, error } = useTaskFor(link, previewLink);
  useEffect(() => {
    document.title = 'Join · Goldsheet';
  }, []);
  useEffect(prepareToJoin, []);
  const { dataset, member } = preview ?? {};
  return (
    <>
      <header className="list-bar row">
        <HomeLink />
      </header>
      <main className="join-page stack">
        <h1>
          {dataset ? (
            <>
              Join “<bdi>{dataset.name}</bdi>”
            </>
          ) : (
            'Join a team'
          )}
        </h1>
        <p className="muted join-about">
          {link && `The team server is ${hostOf(link.server)}. `}
          {preview && !member && `With this link you can ${roleRights[preview.role]}. `}
          {dataset && 'A copy is kept in this browser, so you can work offline too.'}
        </p>
        <JoinForm link={link} memberName={member?.name} problem={error} onJoined={leave} />
        {link && error && <CopiesHere server={link.server} />}
      </main>
    </>
  );
}
