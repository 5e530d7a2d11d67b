import { questionsOf } from '#core/model/labels/questions';
import { hasVariants } from '#core/model/variants';
import { onDemand } from '../kit/on-demand';
import { useView } from '../sheet/workbench-context';

type Answering = typeof import('./answering');

const { useModule } = onDemand(() => import('./answering'));

export function useNeedsAnswering(): boolean {
  return useView(({ settings }) => hasVariants(settings) || questionsOf(settings).length > 0);
}

/** What a case's panel needs for questions and variants. A dataset with neither never fetches it. */
export function useAnswering(): Answering | undefined {
  return useModule(useNeedsAnswering());
}
