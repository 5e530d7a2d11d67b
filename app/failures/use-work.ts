import { analysisOf, type Analysis } from '#core/failures/modes';
import type { AnalysisIntent } from '#workbench/state';
import type { Workbench } from '#workbench/workbench';
import { useEffect, useState } from 'react';
import { useWorkbench } from '../sheet/workbench-context';

export type Step = 'start' | 'modes' | 'board' | 'overwrite';

interface Work {
  readonly intent: AnalysisIntent;
  readonly step: Step;
  readonly analysis: Analysis;
}

/** Unconfirmed work outlasts a stray Escape, for as long as the dataset has not changed. */
const setAside = new WeakMap<Workbench, { work: Work; revision: number }>();

export function useWork(
  intent: AnalysisIntent,
): [Work, (changes: (work: Work) => Partial<Work>) => void] {
  const workbench = useWorkbench();
  const [work, setWork] = useState((): Work => {
    const earlier = setAside.get(workbench);
    if (earlier?.work.intent === intent && earlier.revision === workbench.state.revision)
      return earlier.work;
    return {
      intent,
      step: intent === 'edit' ? 'modes' : 'start',
      analysis: analysisOf(workbench.draft),
    };
  });
  useEffect(
    () => void setAside.set(workbench, { work, revision: workbench.state.revision }),
    [workbench, work],
  );
  return [work, (changes) => setWork((present) => ({ ...present, ...changes(present) }))];
}
