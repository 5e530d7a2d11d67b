import { counted, formatCount } from '#core/model/wording';
import { correctedRate, type CorrectedRate, type Observed } from '#core/stats/corrected-rate';
import { figuresOf, type Figures } from './figures';
import type { Study } from './study';

/** Of each kind of label. With fewer, the resamples say little about the error rates. */
const fewestOfEach = 10;
/** Errors are not spread evenly over good and bad outputs, so many of them would skew the rate. */
const mostErrors = 0.1;

interface Correction extends CorrectedRate, Observed {
  /** Where the labels that gave the error rates are from. */
  readonly labels: 'holdout' | 'dev' | 'dev and holdout';
}

const hasEnough = ({ good, bad }: Figures): boolean => Math.min(good.of, bad.of) >= fewestOfEach;

/** Until it has, grading the unlabelled outputs would bring no rate. */
export function hasEnoughLabels(study: Study): boolean {
  return hasEnough(figuresOf(study, study.current, 'all'));
}

/** The pass rate of the dev outputs with the criterion's errors taken out, or why there is none. */
export function correctionOf(study: Study): Correction | string {
  const { current, judged, unjudged } = study;
  const held = figuresOf(study, current, 'holdout');
  const figures = hasEnough(held) ? held : figuresOf(study, current, 'all');
  const { good, bad } = figures;
  const passed = { count: judged.pass, of: judged.pass + judged.fail };
  if (!hasEnough(figures)) {
    return `It needs ${fewestOfEach} graded outputs that should pass and ${fewestOfEach} that should fail, and has ${formatCount(good.of)} and ${formatCount(bad.of)}.`;
  }
  if (unjudged.length > 0)
    return `${counted(unjudged.length, 'dev output has', 'dev outputs have')} no verdict yet.`;
  if (judged.error > mostErrors * (passed.of + judged.error))
    return `${counted(judged.error, 'dev output has', 'dev outputs have')} an error, which is over a tenth.`;
  if (passed.of === 0) return 'No dev output has a pass or a fail.';
  const result = correctedRate({ good, bad, passed });
  if (!result)
    return 'These labels do not show the criterion to be better than chance, so its verdicts say nothing of the true rate.';
  const usesHoldout = held.good.of + held.bad.of > 0;
  const labels = figures === held ? 'holdout' : usesHoldout ? 'dev and holdout' : 'dev';
  return { ...result, good, bad, passed, labels };
}
