import { Option, type Command } from 'commander';
import { addOrigin, parsePort } from './option-values';
import type { TeamFlags } from './team';

export function addTeamCommand(program: Command): void {
  program
    .command('team')
    .description('serve the app and shared datasets to a team')
    .option('--data <folder>', 'where the embedded database is kept', 'goldsheet-team')
    .option('--port <number>', 'the port to listen on', parsePort, 4660)
    .option('--host <address>', 'the address to listen on', '127.0.0.1')
    .addOption(
      new Option('--database <url>', 'use PostgreSQL').env('GOLDSHEET_DATABASE').conflicts('data'),
    )
    .addOption(
      new Option('--redis <url>', 'relay between instances on one database').env('GOLDSHEET_REDIS'),
    )
    .option('--cert <file>', 'serve HTTPS with this PEM certificate')
    .option('--key <file>', 'the certificate’s private key')
    .option(
      '--public-url <origin>',
      'the address in links, such as a proxy’s',
      (text) => addOrigin(text)[0],
    )
    .option('--new-owner-link', 'print a new owner’s link, and end the old one')
    .option('--revoke-owners', 'revoke every owner and invite link, and print a new owner’s link')
    .addOption(
      new Option(
        '--backup <folder>',
        'copy the embedded database to a new data folder, and exit',
      ).conflicts('database'),
    )
    .action(async (flags: TeamFlags) => {
      const { team } = await import('./team');
      await team(flags);
    });
}
