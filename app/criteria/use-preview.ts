import type { CriterionConfig } from '#core/grading/criterion';
import { costsTokens } from '#core/grading/descriptors';
import type { Case } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { messageOf } from '#core/model/problem';
import type { Verdict } from '#core/model/verdict';
import { run as runPlan, type Sink } from '#core/run/engine';
import type { Grading } from '#core/run/ask';
import { noNetwork, type Services } from '#core/services/services';
import { GradingWorker } from '#workbench/runs/grading-worker';
import { withServices } from '#workbench/runs/services';
import { useEffect, useMemo, useState } from 'react';
import { useTaskFor } from '../kit/use-task';
import { useWorkbench } from '../sheet/workbench-context';

const typingPauseMs = 150;

interface Results {
  readonly verdicts: readonly (Verdict | undefined)[];
  readonly failure?: string;
}

interface Preview extends Results {
  readonly isStarted: boolean;
  /** Starts a paid criterion's preview. A free one's starts by itself. */
  readonly request: () => void;
}

/** Any change to the configuration ends the preview that is under way. */
export function usePreview(
  config: CriterionConfig | undefined,
  draft: Draft,
  cases: readonly Case[],
): Preview {
  const workbench = useWorkbench();
  const [worker] = useState(() => new GradingWorker());
  const [asked, setAsked] = useState<{ config?: CriterionConfig }>();
  // A new object for each run, since a paid preview can be asked for again.
  const run = useMemo(
    () =>
      config && (asked?.config === config || !costsTokens(config)) ? { config, asked } : undefined,
    [config, asked],
  );
  useEffect(() => () => worker.close(), [worker]);
  const { result, progress } = useTaskFor<{ config: CriterionConfig }, Results, Results>(
    run,
    async ({ config }, signal, report) => {
      const { columns, settings } = draft;
      const work = { config, columns, settings, cases };
      const verdicts: Verdict[] = [];
      const sink: Sink<Grading> = {
        verdicts(_, start, more) {
          more.forEach((verdict, index) => (verdicts[start + index] = verdict));
          report({ verdicts: [...verdicts] });
        },
      };
      const grade = async (services: Services): Promise<void> => {
        const plan = { cases: () => cases, toGrade: () => [work] };
        const stop = await runPlan(plan, { services, gradeLocal: worker.grade, sink, signal });
        if (stop) throw stop;
      };
      await new Promise((resolve) => setTimeout(resolve, typingPauseMs));
      signal.throwIfAborted();
      const grading = costsTokens(config)
        ? withServices(workbench, signal, grade)
        : grade(noNetwork());
      return { failure: await grading.then(() => undefined, messageOf), verdicts };
    },
  );

  return {
    ...(result ?? progress ?? { verdicts: [] }),
    isStarted: run !== undefined,
    request: () => setAsked({ config }),
  };
}
