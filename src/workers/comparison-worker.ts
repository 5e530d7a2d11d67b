import { planAcceptance } from '#core/curation/acceptance';
import { expose } from 'comlink';

const work = { start: (): void => undefined, planAcceptance };

export type ComparisonWork = typeof work;

expose(work);
