import type { ImportedFile } from '#core/formats/import';
import { sharedSetup } from '#core/merge/shared-setup';
import type { Column, Setup } from '#core/model/dataset';
import { modelNamed } from '#core/model/models';
import { Problem } from '#core/model/problem';
import { rivalOf } from '#core/grading/rival';
import { promptTemplates, replayedColumns } from '#core/prompt/prompt';
import { objectionToTemplates } from '#core/prompt/readiness';
import { requestTemplates } from '#core/prompt/request';
import { objectionToCriteria } from '#core/run/readiness';
import { defaultOutputName, outputsOf, type SuiteOutput } from '#core/suite/outputs';
import { suiteFromValue, type SuiteFile } from '#core/suite/parse';
import type { Suite, SuitePath } from '#core/suite/suite';
import { datasetFromSuite } from '#core/suite/to-dataset';
import { objectionToSecrets } from '#core/suite/typed-secrets';
import { asWritten } from './definition';
import { linkedSuiteSchema } from './parse';
import { objectionToVariables } from './variables';

/** The setup that the suite gives beside a file of cases with these columns. */
export function setupFrom(file: SuiteFile, columns: readonly Column[]): Setup {
  const stored = columns.filter(({ retrieval }) => !retrieval?.dynamic);
  const imported: ImportedFile = {
    columns: stored.map(({ id, order, name, header }) => ({ id, order, name, header })),
    cases: [],
    hasCaseIds: false,
    duplicateIds: [],
    notices: [],
    isOwnExport: false,
    madeUpIds: new Set(),
  };
  return datasetFromSuite(file, imported);
}

/** What the sheet calls the thing at this place. */
function itemAt(suite: Suite, [section, key]: SuitePath): string {
  const { outputName = defaultOutputName, criteria, questions } = suite;
  const named = (kind: string, name: unknown): string => `the ${kind} “${String(name)}”`;
  if (section === 'criteria') return named('criterion', criteria[key as number]?.name);
  if (section === 'questions') return named('question', questions?.[key as number]?.name);
  if (section === 'columns') return named('column', key);
  if (section === 'models') return named('model', key);
  if (section === 'output') return `the source of “${outputName}”`;
  if (section === 'variants') return `the source of “${String(key)}”`;
  return section === 'gate' ? 'the gate' : 'the dataset’s settings';
}

function objectionToSource(
  { prompt, http }: SuiteOutput,
  { settings, columns }: Setup,
): string | undefined {
  if (!prompt) return http && objectionToTemplates(requestTemplates(http), columns);
  if (!modelNamed(settings.models, prompt.model)) return 'Choose a model for its prompt.';
  if (prompt.messages.length === 0) return 'Write a message in its prompt.';
  const gone = replayedColumns(prompt).find((from) => !columns.some(({ name }) => name === from));
  if (gone !== undefined) return `There is no column “${gone}” to replay a conversation from.`;
  return objectionToTemplates(promptTemplates(prompt), columns);
}

function objectionToRivals(setup: Setup): string | undefined {
  const { settings } = sharedSetup(setup);
  for (const { config } of setup.criteria) {
    if ('against' in config && !rivalOf(config, settings))
      return `The criterion “${config.name}” compares with “${config.against}”, which has no source in the suite: kept outputs stay in this browser. Compare with a variant that has a prompt, a request or a column, or delete the criterion.`;
  }
  return undefined;
}

/** Throws, in the sheet's words, if the suite is not valid or would give a secret away. */
export function checkWritable(setup: Setup, suite: Suite, written?: Suite): void {
  const first = (path: SuitePath, objection: string | undefined): string | undefined =>
    objection && `Edit ${itemAt(suite, path)} first. ${objection}`;
  const objection = [
    ...outputsOf(suite).map(([path, output]) => first(path, objectionToSource(output, setup))),
    ...Object.entries(suite.columns ?? {}).map(([name, { request }]) =>
      first(['columns', name], objectionToTemplates(requestTemplates(request), setup.columns)),
    ),
    objectionToRivals(setup),
    objectionToCriteria(setup),
    objectionToSecrets(suite, written),
    objectionToVariables(suite, written),
  ].find(Boolean);
  if (objection) throw new Problem(objection);
  const locate = (path: SuitePath, message: string): string => first(path, message) ?? message;
  setupFrom(suiteFromValue(asWritten(suite), linkedSuiteSchema, undefined, locate), setup.columns);
}

function commandsOf(suite: Suite): Set<string> {
  const commands = outputsOf(suite).flatMap(([, { command }]) => (command ? [command] : []));
  return new Set(commands.map((command) => JSON.stringify(command)));
}

/** `serve` may run a suite's commands, so no page must be able to choose them. */
export function checkSameCommands(fileName: string, written: Suite, wanted: Suite): void {
  const [had, has] = [commandsOf(written), commandsOf(wanted)];
  if ([...has].some((command) => !had.has(command)))
    throw new Problem(`The sheet cannot add or change a command. Edit it in ${fileName}.`);
  if (has.size < had.size)
    throw new Problem(
      `The sheet cannot remove a command: edit it in ${fileName}. To try a prompt or another source, undo this and add a variant that holds it.`,
    );
}
