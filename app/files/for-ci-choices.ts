import { sourceOf } from '#core/evals/versions';
import { isAgainst } from '#core/grading/rival';
import { columnSourceOf, type DatasetContent, type OutputSource } from '#core/model/dataset';
import { commandWords } from '#core/prompt/command-line';
import { isHeld } from '#core/model/edits/following';
import { settingsIn, variantsOf } from '#core/model/variants';
import { otherVariants } from '#core/suite/dataset-calls';

type SourceKind = OutputSource['kind'];

export const recordedWarning =
  'Recorded outputs cannot notice a change in your application: CI grades the same answers every time.';

export const sourceOptions = [
  { value: 'prompt', label: 'The prompt' },
  { value: 'request', label: 'An HTTP request' },
  { value: 'command', label: 'A command' },
  { value: 'column', label: 'Recorded outputs' },
] as const;

export const variantOptions = [
  { value: 'run', label: 'Run their prompts and requests too' },
  { value: 'recorded', label: 'Grade their recorded outputs' },
  { value: 'none', label: 'Leave them out' },
] as const;

export type VariantChoice = (typeof variantOptions)[number]['value'];

export function withSource(
  dataset: DatasetContent,
  kind: SourceKind,
  line: string,
): DatasetContent {
  const present = dataset.settings.outputSource;
  const sources: Record<SourceKind, OutputSource | undefined> = {
    column: present?.kind === 'column' ? present : undefined,
    command: { kind: 'command', command: commandWords(line) },
    prompt: { kind: 'prompt' },
    request: { kind: 'request' },
  };
  return { ...dataset, settings: { ...dataset.settings, outputSource: sources[kind] } };
}

/** Left out, a variant stays all the same if a criterion compares with it or with the main one. */
export function withVariants(dataset: DatasetContent, choice: VariantChoice): DatasetContent {
  const { settings, criteria } = dataset;
  const all = otherVariants(settings);
  if (all.length === 0) return dataset;
  const isRival = ({ name }: { name: string }): boolean =>
    criteria.some(({ config }) => isAgainst(config, name));
  const main = variantsOf(settings).filter((each) => !all.includes(each));
  const kept = choice === 'none' && !main.some(isRival) ? all.filter(isRival) : all;
  const others = kept.map(({ id }) => {
    const own = settingsIn(settings, id);
    return [id, choice === 'run' ? sourceOf(own) : { outputSource: columnSourceOf(own) }] as const;
  });
  const variants = Object.fromEntries([...main, ...kept].map((each) => [each.id, each]));
  return { ...dataset, settings: { ...settings, variants, others: Object.fromEntries(others) } };
}

export function objectionToSource({ settings, cases }: DatasetContent): string | undefined {
  const { outputSource: source, prompt, request } = settings;
  if (source?.kind === 'column' && cases.some(isHeld))
    return 'Some outputs differ from their column. Choose what to do in the banner above the sheet.';
  if (source?.kind === 'prompt' && !prompt?.model)
    return 'Write a prompt and choose its model first.';
  if (source?.kind === 'request' && !request) {
    return 'Set up the request first, from the menu of the output column.';
  }
  return source?.kind === 'command' && !source.command[0] ? 'Enter the command.' : undefined;
}
