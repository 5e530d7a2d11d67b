import { sharedSetup, unsharedRivalOf } from '#core/merge/shared-setup';
import type { Setup } from '#core/model/dataset';
import { hasVariants, settingsIn, variantsOf } from '#core/model/variants';

/** Which of this dataset's variants, sources and criteria a new suite would not get. */
export function leftOutOf(setup: Setup): string[] {
  const { settings, criteria } = setup;
  const shared = sharedSetup(setup).settings;
  const sources = variantsOf(settings).flatMap(({ id, name }) => {
    if (!shared.variants?.[id]) return `The variant “${name}”, which has no source.`;
    const own = settingsIn(settings, id);
    const source = own.outputSource?.kind;
    const whose = hasVariants(settings) ? ` of “${name}”` : '';
    const unused = (['prompt', 'request'] as const).filter((kind) => own[kind] && kind !== source);
    return [
      ...(source === 'command' ? [`The command${whose}. Add it to suite.yaml yourself.`] : []),
      ...unused.map((kind) => `The ${kind}${whose}, until you make the outputs with it.`),
    ];
  });
  const judges = criteria.flatMap(({ config }) => {
    const rival = unsharedRivalOf(config, setup);
    return rival
      ? `The criterion “${config.name}”, for as long as it compares with “${rival.name}”.`
      : [];
  });
  return [...sources, ...judges];
}
