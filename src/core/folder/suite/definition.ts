import type { Setup, VariantId } from '#core/model/dataset';
import { mainVariant, settingsIn } from '#core/model/variants';
import { sharedSetup } from '#core/merge/shared-setup';
import { otherVariants } from '#core/suite/dataset-calls';
import { columnOutput, suiteFromSetup } from '#core/suite/definition';
import type { SuiteOutput } from '#core/suite/outputs';
import type { Suite } from '#core/suite/suite';

/** The suite that means just what `sharedSetup` holds. It may not be a valid one. */
export function linkedSuite(given: Setup, cases: string): Suite {
  const shared = sharedSetup(given);
  const main = mainVariant(shared.settings).id;
  const settings = settingsIn(shared.settings, main);
  const variants = otherVariants(settings).map(({ id, name }) => [name, outputOf(shared, id)]);
  const retrieved = shared.columns.flatMap(({ name, retrieval }) => {
    if (!retrieval) return [];
    const { request, items, text, score, source } = retrieval;
    return [[name, { request, items, text, score, source }]];
  });
  return suiteFromSetup(
    { ...shared, settings },
    {
      cases,
      models: settings.models,
      columns:
        retrieved.length > 0 ? (Object.fromEntries(retrieved) as Suite['columns']) : undefined,
      output: outputOf(shared, main),
      variants: variants.length > 0 ? new Map(variants as [string, SuiteOutput][]) : undefined,
      gate: settings.gate,
    },
  );
}

function outputOf({ settings, columns }: Setup, variant: VariantId): SuiteOutput {
  const { outputSource: source, prompt, request } = settingsIn(settings, variant);
  if (source?.kind === 'command') return { command: [...source.command] };
  if (source?.kind !== 'column') return (request ? { http: request } : { prompt }) as SuiteOutput;
  const name = columns.find(({ id }) => id === source.column)?.name ?? '';
  return columnOutput(name, source, source.empty !== 'grade');
}

export function hasSource(output: SuiteOutput): boolean {
  return Object.values<unknown>(output).some((each) => each !== undefined);
}

/** As it is written: with no `output` where there is none yet. */
export function asWritten(suite: Suite): Partial<Suite> {
  return { ...suite, output: hasSource(suite.output) ? suite.output : undefined };
}
