import { analysisOf, type Analysis } from '#core/failures/modes';
import type { FailureMode } from '#core/model/dataset';
import type { AnalysisIntent } from '#workbench/session/state';
import { useState } from 'react';
import { useWorkbench } from '../sheet/workbench-context';

export type Step = 'start' | 'modes' | 'board';

/** The dataset's own modes and a model's proposals are kept apart, each with its labels. */
type Source = 'own' | 'proposed';

interface AnalysisSteps {
  readonly step: Step;
  /** The one that is being worked on. */
  readonly analysis: Analysis;
  readonly hasProposals: boolean;
  readonly isChanged: boolean;
  readonly goTo: (step: Step) => void;
  readonly open: (source: Source) => void;
  readonly change: (change: (analysis: Analysis) => Analysis) => void;
  readonly takeProposals: (modes: readonly FailureMode[]) => void;
}

export function useAnalysisSteps(intent: AnalysisIntent): AnalysisSteps {
  const { draft } = useWorkbench();
  const [confirmed] = useState(() => analysisOf(draft));
  const [analyses, setAnalyses] = useState({ own: confirmed, proposed: confirmed });
  const [chosen, choose] = useState<Source>('own');
  const [step, goTo] = useState<Step>(intent === 'edit' ? 'modes' : 'start');
  const source = step === 'start' ? 'own' : chosen;
  const hasProposals = analyses.proposed !== confirmed;
  const open = (next: Source): void => {
    choose(next);
    goTo('modes');
  };
  return {
    step,
    analysis: analyses[source],
    hasProposals,
    isChanged: hasProposals || analyses.own !== confirmed,
    goTo,
    open,
    change: (change) => setAnalyses((all) => ({ ...all, [source]: change(all[source]) })),
    takeProposals(modes) {
      const labels = new Map([...confirmed.labels.keys()].map((id) => [id, undefined]));
      setAnalyses((all) => ({ ...all, proposed: { modes, labels } }));
      open('proposed');
    },
  };
}
