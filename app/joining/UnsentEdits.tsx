import { holdShare } from '#workbench/links/shared-tab';
import { watchUnsent, type Unsent } from '#workbench/links/team-list';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { Banner } from '../kit/Banner';

const outlooks = {
  connecting: 'Sending them…',
  syncing: 'Sending them…',
  offline: 'They are sent when the team server is back, if this list or the sheet is open.',
  stopped: 'Syncing has stopped. Open it to see why.',
};

/** An edit that is only on its way, as from another tab, needs no banner. */
const patience = 1000;

function Sending({ id, name, onSent }: Unsent & { readonly onSent: () => void }): ReactNode {
  const [isSlow, setSlow] = useState(false);
  const end = useEffectEvent(onSent);
  const [phase, setPhase] = useState<keyof typeof outlooks>('connecting');
  useEffect(() => {
    const left = new AbortController();
    const { store } = holdShare(id, left.signal);
    const show = (): void => {
      const { phase } = store.getState().sync;
      if (phase === 'synced') end();
      else setPhase(phase);
    };
    const timer = setTimeout(() => setSlow(true), patience);
    left.signal.addEventListener('abort', store.subscribe(show));
    show();
    return () => {
      clearTimeout(timer);
      left.abort();
    };
  }, [id]);
  if (!isSlow) return null;
  return (
    <Banner label={`Unsent edits in ${name}`}>
      “<bdi>{name}</bdi>” has edits that have not reached the team. {outlooks[phase]}
    </Banner>
  );
}

/** Sends what was left behind when a sheet or its tab was closed, and says so until it is sent. */
export function UnsentEdits(): ReactNode {
  const [datasets, setDatasets] = useState<readonly Unsent[]>([]);
  useEffect(() => watchUnsent(setDatasets), []);
  const drop = (id: string): void => setDatasets((all) => all.filter((each) => each.id !== id));
  return datasets.map(({ id, name }) => (
    <Sending key={id} id={id} name={name} onSent={() => drop(id)} />
  ));
}
