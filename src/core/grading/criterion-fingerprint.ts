import { fingerprint, withSortedKeys } from '#core/model/fingerprint';
import { modelNamed, type Models } from '#core/model/models';
import type { CriterionConfig } from './criterion';
import { descriptorOf, textsWith } from './descriptors';

/** Committed reports store it, so its results must never change. */
export function fingerprintOfJson(value: unknown): string {
  return fingerprint(JSON.stringify(value, withSortedKeys)).toString(16).padStart(14, '0');
}

/** The model itself: its name in the suite, its address and its key differ between machines. */
export function modelIdentity(models: Models | undefined, name: string): string[] {
  const spec = modelNamed(models, name);
  return spec ? [spec.provider, spec.model] : [name];
}

export function withoutDefaults(config: CriterionConfig): CriterionConfig {
  const defaults: Record<string, unknown> = { negate: false, ...descriptorOf(config).defaults };
  const spelled = Object.entries(config).filter(([key, value]) => value !== defaults[key]);
  return {
    ...Object.fromEntries(spelled),
    ...('expected' in config && {
      expected: { ...config.expected, anyOf: config.expected.anyOf || undefined },
    }),
  } as CriterionConfig;
}

/** Of all that decides a verdict, and so not of the criterion's name or its limits for the gate. */
export function criterionFingerprint(config: CriterionConfig, models?: Models): string {
  const { name, minPassRate, minMeanScore, ...rule } = withoutDefaults(config);
  return fingerprintOfJson({
    ...rule,
    ...('model' in config && { model: modelIdentity(models, config.model) }),
    ...Object.fromEntries(
      textsWith(config, 'template').map(([field, text]) => [
        field,
        text.replaceAll('\r\n', '\n').trim(),
      ]),
    ),
  });
}
