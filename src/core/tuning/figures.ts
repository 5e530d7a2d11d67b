import type { Verdict } from '#core/model/verdict';
import type { Share } from '#core/stats/corrected-rate';
import { cohensKappa } from '#core/stats/kappa';
import type { Labelled } from './labels';
import type { Outcome, Study, Trial } from './study';

type Split = 'dev' | 'holdout' | 'all';

/** With fewer of either label, that rate's 95% interval can be over 33 points wide. */
export const enoughOfEach = 30;

export interface Compared extends Labelled {
  readonly outcome: Outcome;
  /** Its place among the study's labels. */
  readonly index: number;
}

export function isDecided(outcome: Outcome): outcome is Verdict & { status: 'pass' | 'fail' } {
  return typeof outcome === 'object' && (outcome.status === 'pass' || outcome.status === 'fail');
}

/** Unset without a pass or a fail. */
export function agrees({ shouldPass }: Labelled, outcome: Outcome): boolean | undefined {
  return isDecided(outcome) ? (outcome.status === 'pass') === shouldPass : undefined;
}

function isIn(split: Split, { subject }: Labelled): boolean {
  return split === 'all' || (split === 'holdout') === !!subject.holdout;
}

export function comparedIn({ labels }: Study, { outcomes }: Trial, split: Split): Compared[] {
  return labels.flatMap((label, index) =>
    isIn(split, label) ? { ...label, outcome: outcomes[index], index } : [],
  );
}

export interface Figures {
  /** Of the outputs that should pass, those that did. The rest are false alarms. */
  readonly good: Share;
  /** Of those that should fail, those that did. The rest are missed failures. */
  readonly bad: Share;
  readonly kappa: number | undefined;
  /** The labelled outputs that are no examples, graded or not. */
  readonly labelled: number;
}

export function figuresOf({ labels }: Study, { outcomes }: Trial, split: Split): Figures {
  const [good, bad] = [
    { count: 0, of: 0 },
    { count: 0, of: 0 },
  ];
  let labelled = 0;
  labels.forEach((label, index) => {
    if (!isIn(split, label) || outcomes[index] === 'example') return;
    labelled++;
    const isRight = agrees(label, outcomes[index]);
    const share = label.shouldPass ? good : bad;
    if (isRight !== undefined) share.of++;
    if (isRight) share.count++;
  });
  const table = [
    [good.count, good.of - good.count],
    [bad.of - bad.count, bad.count],
  ];
  return { good, bad, kappa: cohensKappa(table), labelled };
}

/** The version that it was edited from or, if that graded nothing, the nearest one before that did. */
export function trialBefore({ trials }: Study, trial: Trial): Trial | undefined {
  const parentOf = ({ from }: Trial): Trial | undefined => trials.find((it) => it.number === from);
  let before = parentOf(trial);
  while (before && !before.outcomes.some(isDecided)) before = parentOf(before);
  return before;
}

/** The places of the labels that one version gets right and the other wrong. */
export function flipsIn(
  { labels }: Study,
  [before, after]: readonly [Trial, Trial],
  split: Split,
): { fixed: number[]; broken: number[] } {
  const flips = { fixed: [] as number[], broken: [] as number[] };
  labels.forEach((label, index) => {
    const [was, is] = [before, after].map(({ outcomes }) => agrees(label, outcomes[index]));
    if (isIn(split, label) && was !== undefined && is === !was)
      flips[is ? 'fixed' : 'broken'].push(index);
  });
  return flips;
}

/** What was edited to make this version, in a few words. */
export function changesIn({ trials }: Study, { config, from }: Trial): string {
  const earlier = trials.find(({ number }) => number === from)?.config;
  if (!earlier) return '';
  const differs = (field: string): boolean =>
    JSON.stringify(Reflect.get(config, field)) !== JSON.stringify(Reflect.get(earlier, field));
  const named = ['rubric', 'model', 'examples'];
  const fields = Object.keys({ ...earlier, ...config })
    .filter((field) => !['name', 'minPassRate', 'minMeanScore'].includes(field) && differs(field))
    .map((field) => (named.includes(field) ? field : 'settings'));
  return [...new Set(fields)].join(', ');
}
