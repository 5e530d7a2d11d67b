import type { Run } from '#core/evals/model';
import { sharedIdOf } from '#core/sharing/evals/sheet-ids';
import { limitIn } from '#core/sharing/link/role';
import { isCutOff } from '#core/sharing/link/status';
import type { SharedView } from '#workbench/links/shared-tab';
import type { EvalLibrary } from '#workbench/runs/evals';
import { notifyFailure } from '#workbench/session/notices';
import { createContext, use, useEffect, useState } from 'react';

export type Team = Pick<SharedView, 'share' | 'sync' | 'presence'>;

/** Unset for a dataset that is not shared. */
export const TeamContext = createContext<Team | undefined>(undefined);

/** Keeps a shared dataset's link running. Only then is its code fetched. */
export function useTeamOf(datasetId: string, library?: EvalLibrary): Team | undefined {
  const [view, setView] = useState<Team>();
  const stored = library?.share;
  const isShared = stored !== undefined;
  useEffect(() => {
    if (!isShared) return;
    const left = new AbortController();
    import('#workbench/links/shared-tab').then(({ holdShare }) => {
      if (left.signal.aborted) return;
      const { store } = holdShare(datasetId, left.signal);
      setView(store.getState());
      left.signal.addEventListener('abort', store.subscribe(setView));
    }, notifyFailure);
    return () => left.abort();
  }, [datasetId, isShared]);
  if (!isShared) return undefined;
  return { sync: { phase: 'connecting' }, presence: [], ...view, share: view?.share ?? stored };
}

export const useCanEdit = (): boolean => !limitIn(use(TeamContext)?.share);

interface Making {
  /** The name of the teammate whose run it is. */
  readonly maker?: string;
  /** Another tab or browser is making it now. */
  readonly isLive: boolean;
  /** A teammate's run that nobody is making. */
  readonly isLeft: boolean;
}

/** A run's last results arrive a moment after its maker has stopped. */
const graceMs = 3000;

export function useMaking({ id, datasetId, madeBy, figures }: Run): Making {
  const { share, sync, presence = [] } = use(TeamContext) ?? {};
  const sheet = sharedIdOf(datasetId, id);
  const isLive = presence.some(({ jobs }) => jobs?.some((job) => job.sheet === sheet));
  const isConnected = sync?.phase === 'synced' || sync?.phase === 'syncing';
  const isTheirs = !!share && madeBy !== undefined;
  const seemsLeft = isTheirs && !figures && !isLive && (isConnected || isCutOff(share));
  const [stage, setStage] = useState<'waited' | 'left'>();
  // Until all has arrived, it may yet turn out to be finished.
  if (stage === 'waited' && sync?.phase !== 'syncing') setStage('left');
  useEffect(() => {
    if (!seemsLeft) return;
    const timer = setTimeout(() => setStage('waited'), graceMs);
    return () => {
      clearTimeout(timer);
      setStage(undefined);
    };
  }, [seemsLeft]);
  const member = share?.members.find((each) => each.id === madeBy);
  return {
    maker: isTheirs ? (member?.name ?? 'a teammate') : undefined,
    isLive,
    isLeft: seemsLeft && stage === 'left',
  };
}
