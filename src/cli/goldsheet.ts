#!/usr/bin/env node
import { existsSync } from 'node:fs';
import { Command, CommanderError, Option } from 'commander';
import { layouts } from '#core/formats/import-options';
import { limits } from '#core/model/limits';
import { Problem } from '#core/model/problem';
import { defaultConcurrency } from '#core/services/services';
import { version } from '../../package.json';
import type { ConvertFlags } from './convert';
import type { EvalOptions } from './gating/eval';
import { exitCodes } from './exit-codes';
import type { GateOptions } from './gating/finish-run';
import {
  addOrigin,
  parseLine,
  parsePort,
  parseShard,
  parseShare,
  addText,
  countUpTo,
} from './option-values';
import type { ServeOptions } from './serve';
import { addTeamCommand } from './team-command';
import { notify } from './terminal';

const defaultPort = 4653;

// Each action imports its own code, so that a command pays only for what it uses.
const program = new Command('goldsheet')
  .description('A spreadsheet for the test cases of LLM applications, and a gate on them for CI.')
  .version(version)
  .showHelpAfterError('Add --help for usage.')
  .exitOverride();

program
  .command('serve', { isDefault: true })
  .description('serve the app on this computer and open it (the default)')
  .argument('[folder]', 'a folder or a suite file, for the sheet to edit')
  .option('--port <number>', 'each port has its own datasets', parsePort, defaultPort)
  .option('--no-open', 'do not open a browser')
  .option('--relay <origin>', 'pass requests on to a server without CORS (repeatable)', addOrigin)
  .option('--allow-commands', 'let Output in the sheet run a served suite’s command')
  .allowExcessArguments()
  .action(async (folder: string | undefined, options: ServeOptions, command: Command) => {
    // As the default command, this one receives any word that is not a command.
    if (folder !== undefined && program.args[0] !== 'serve' && !existsSync(folder))
      program.error(`error: unknown command '${folder}'`);
    if (command.args.length > 1)
      program.error('error: serve takes one folder or suite. For several, give their parent.');
    const { serve } = await import('./serve');
    await serve(folder, options);
  });

addTeamCommand(program);

program
  .command('init')
  .description('write a small working suite to start from')
  .argument('[folder]', 'where to write it', '.')
  .action(async (folder: string) => {
    const { init } = await import('./init');
    await init(folder);
  });

program
  .command('convert')
  .description('write a file of cases in another format')
  .argument('<file>', 'CSV, TSV, xlsx, JSONL, JSON, Parquet or a Markdown table, gzipped or not')
  .addOption(
    new Option('--to <format>', 'the format to write')
      .choices(['csv', 'jsonl', 'flat', 'golden', 'xlsx'])
      .makeOptionMandatory(),
  )
  .option('-o, --output <file>', 'write here instead of standard output')
  .option('--map <field=column>', 'fill a golden field from a column (repeatable)', addText)
  .option('--encoding <name>', 'such as windows-1252 or utf-16le (default: utf-8)')
  .option('--delimiter <character>', 'one character, "tab" or "none" (default: detected)')
  .option('--header-row <line>', 'the line that holds the column names', parseLine)
  .option('--sheet <name>', 'a workbook’s sheet, by name or number (default: the first)')
  .addOption(new Option('--layout <keys>', 'what the keys of a JSON object are').choices(layouts))
  .option('--keep-spaces', 'do not trim the cells of CSV or xlsx')
  .option('--skip-bad-rows', 'leave out rows that cannot be read, and list them')
  .option('--redact', 'replace emails, phone, card and account numbers and keys with placeholders')
  .action(async (file: string, flags: ConvertFlags) => {
    const { convert } = await import('./convert');
    await convert(file, flags);
  });

function gatingCommand(name: string): Command {
  return program
    .command(name)
    .argument('<suite>', 'a YAML or JSON suite file')
    .option('--report <file>', 'write every verdict to a JSON file')
    .option('--junit <file>', 'write JUnit XML')
    .option('--markdown <file>', 'write a summary for a pull request')
    .option('--baseline <report>', 'compare with an earlier --report, and gate on what broke')
    .option('--min-pass-rate <share>', 'from 0 to 1; replaces gate.minPassRate', parseShare)
    .addOption(new Option('--split <name>', 'only these cases').choices(['dev', 'holdout']));
}

gatingCommand('eval')
  .description('grade the cases of a suite and apply its gate')
  .option(
    '--repeat <number>',
    'run each case this often; it must pass every time',
    countUpTo(limits.repeats),
  )
  .option('--case <id>', 'only this case (repeatable)', addText)
  .option('--criterion <name>', 'only this criterion (repeatable)', addText)
  .option('--no-variants', 'grade only the suite’s output')
  .option('--shard <i/n>', 'grade one of n parts, for `goldsheet gate` to join', parseShard)
  .option(
    '--concurrency <number>',
    'calls or commands under way at once',
    countUpTo(limits.concurrency),
    defaultConcurrency,
  )
  .option('--no-cache', 'ask the models again, and keep no reply')
  .action(async (suite: string, options: EvalOptions) => {
    // Nearly all that a run reads stays alive, so a growing young generation would only add memory.
    (await import('node:v8')).setFlagsFromString('--semi-space-growth-factor=1');
    const { evaluate } = await import('./gating/eval');
    process.exitCode = await evaluate(suite, options);
  });

gatingCommand('gate')
  .description('join the reports of a suite’s shards and apply its gate')
  .argument('<reports...>', 'the --report of each shard')
  .action(async (suite: string, reports: string[], options: GateOptions) => {
    const { gate } = await import('./gating/gate');
    process.exitCode = await gate(suite, reports, options);
  });

// A reader such as `head` may leave early. The exit code must still tell the gate's result.
for (const stream of [process.stdout, process.stderr]) {
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });
}

// Node would exit with 1, which here means that the gate failed.
process.on('uncaughtException', (error) => {
  console.error(error);
  process.exit(exitCodes.blocked);
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof Problem) notify(`error: ${error.message}`);
  else if (!(error instanceof CommanderError)) console.error(error);
  const isHelp = error instanceof CommanderError && error.exitCode === 0;
  process.exitCode = isHelp ? 0 : exitCodes.blocked;
}
