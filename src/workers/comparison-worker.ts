import { planAcceptance } from '#core/curation/acceptance';
import { compare } from '#core/curation/comparison';
import { expose } from 'comlink';

const work = { start: (): void => undefined, planAcceptance, compare };

export type ComparisonWork = typeof work;

expose(work);
