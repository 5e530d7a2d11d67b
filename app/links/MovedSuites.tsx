import type { ServedFolder, ServedSuite } from '#core/folder/protocol';
import { followSuite } from '#workbench/links/linking';
import { watchServedFolder } from '#workbench/links/served';
import { notifyFailure } from '#workbench/session/notices';
import { useEffect, useState, type ReactNode } from 'react';
import { Button, SubmitButton } from '../kit/Button';
import { Dialog } from '../kit/Dialog';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { shortPath } from './short-path';

const mostOffered = 3;

/** While the linked suite is not served, offers those of its name that are. It may be a copy, so it asks. */
export function MovedSuites({ suite }: { readonly suite: string }): ReactNode {
  const workbench = useWorkbench();
  const name = useView(({ settings }) => settings.name);
  const [folder, setFolder] = useState<ServedFolder>();
  const [chosen, setChosen] = useState<ServedSuite>();
  useEffect(() => {
    const watching = new AbortController();
    void watchServedFolder(watching.signal, ({ value }) => setFolder(value));
    return () => watching.abort();
  }, []);
  if (!folder || folder.suites.some(({ key }) => key === suite)) return null;
  const namesakes = folder.suites.filter((each) => each.name === name).slice(0, mostOffered);
  const close = (): void => setChosen(undefined);
  return (
    <>
      {namesakes.map((each) => (
        <Button small key={each.key} onClick={() => setChosen(each)}>
          Follow it to {shortPath(each.key)}…
        </Button>
      ))}
      {chosen && (
        <Dialog
          title="Has the suite moved?"
          onClose={close}
          onSubmit={() => {
            close();
            followSuite(workbench, chosen.key).catch(notifyFailure);
          }}
          footer={
            <>
              <Button onClick={close}>Cancel</Button>
              <SubmitButton>Follow it</SubmitButton>
            </>
          }
        >
          <p>
            This dataset will be linked to <code className="folder-path">{chosen.key}</code>
          </p>
          <p>
            It keeps its outputs and evals, and edits that are waiting are merged with those files.
            Any other dataset of that suite is unlinked, and stays in this browser.
          </p>
        </Dialog>
      )}
    </>
  );
}
