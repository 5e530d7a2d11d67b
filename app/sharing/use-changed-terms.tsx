import type { VariantId } from '#core/model/ids';
import { termChangedBy, type PaidWork } from '#core/sharing/paid-terms';
import { agreeToTerms } from '#workbench/links/changed-terms';
import { notifyFailure } from '#workbench/session/notices';
import { useEffect, useState, type ReactNode } from 'react';
import { createStore, useStore } from 'zustand';
import { useWorkbench } from '../sheet/workbench-context';
import { ChangedTerms } from './ChangedTerms';

interface Terms {
  /** Grows with each change, so that figures are worked out again. */
  readonly revision: number;
  readonly notice: ReactNode;
  /** Ask when the paid button is pressed. False until the user has dismissed the notice. */
  readonly areAgreed: () => boolean;
  readonly noteChange: (term: string) => void;
  /** Call on starting all of the work, so that a play button does not ask about the same changes. */
  readonly noteStart: () => void;
}

/** For a dialog with a paid button: in a shared dataset, what it said can change before the press. */
export function useChangedTerms(work: PaidWork, variant?: VariantId): Terms {
  const workbench = useWorkbench();
  // Not React's state, which a press can overtake.
  const [{ store, noteChange }] = useState(() => {
    const store = createStore(() => ({ revision: 0, changed: new Set<string>() }));
    const noteChange = (term: string): void =>
      store.setState(({ revision, changed }) => ({
        revision: revision + 1,
        changed: new Set(changed).add(term),
      }));
    return { store, noteChange };
  });
  useEffect(
    () =>
      workbench.sheet.subscribe({
        onEditedElsewhere(assignments, earlier) {
          if (!workbench.state.share) return;
          const terms = assignments.flatMap((each) => termChangedBy(each, work, variant) ?? []);
          for (const term of earlier ? ['the dataset'] : terms) noteChange(term);
        },
      }),
    [workbench, noteChange, work, variant],
  );
  const { revision, changed } = useStore(store);
  const agree = (): void => store.setState({ changed: new Set() });
  const notice = <ChangedTerms changed={[...changed]} onChecked={agree} />;
  const noteStart = (): void => {
    if (workbench.state.share && work !== 'assistant')
      agreeToTerms(workbench.sheet, work).catch(notifyFailure);
  };
  return {
    revision,
    notice,
    noteChange,
    noteStart,
    areAgreed: () => store.getState().changed.size === 0,
  };
}
