import { stringify } from 'yaml';
import type { Setup, VariantSettings } from '#core/model/dataset';
import { withValue } from '#core/model/entries';
import { firstVariant, settingsIn, variantsOf } from '#core/model/variants';
import { prefaceOf } from '#core/suite/from-dataset';
import { outputsOf } from '#core/suite/outputs';
import { asWritten, linkedSuite } from './definition';
import { checkWritable } from './objections';
import { withVariablesOf } from './variables';

export function newSuiteText(setup: Setup, casesPath: string): string {
  const writable = withVariablesOf(withoutCommands(setup), undefined);
  const suite = linkedSuite(writable, casesPath);
  checkWritable(writable, suite);
  const text = stringify(asWritten(suite), { lineWidth: 0, aliasDuplicateObjects: false });
  return prefaceOf(suite) + text + commandNotes(setup, casesPath);
}

/** A dataset can come from anyone's file, and `serve` may run what a suite names. */
function withoutCommands(setup: Setup): Setup {
  const isCommand = ({ outputSource }: VariantSettings): boolean =>
    outputSource?.kind === 'command';
  let settings = settingsIn(setup.settings, firstVariant);
  for (const { id } of variantsOf(settings)) {
    if (!isCommand(settingsIn(settings, id))) continue;
    const within = id === firstVariant ? [] : ['others', id];
    settings = withValue(settings, [...within, 'outputSource'], undefined);
  }
  return { ...setup, settings };
}

function commandNotes(setup: Setup, casesPath: string): string {
  const source = '{ command: [program, argument] }';
  const lines = outputsOf(linkedSuite(setup, casesPath)).flatMap(([[, name], { command }]) => {
    if (!command) return [];
    if (name === undefined) return ['Add yours here:', `output: ${source}`];
    return ['Add yours under "variants":', `  ${JSON.stringify(name)}: ${source}`];
  });
  if (lines.length === 0) return '';
  return ['The sheet never writes a command.', ...lines].map((line) => `# ${line}\n`).join('');
}
