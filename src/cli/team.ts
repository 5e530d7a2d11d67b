import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createSecureContext } from 'node:tls';
import { messageOf, Problem } from '#core/model/problem';
import { joinLink } from '#core/sharing/protocol/team-api';
import { appFiles } from '#node/app-files';
import { teamLimits } from '#team/limits';
import { startTeamServer, type TeamServerOptions } from '#team/server';
import { backUp } from '#team/store/backup';
import type { Owners } from '#team/store/owners';
import { openStore } from '#team/store/store';
import { notify } from './terminal';

export interface TeamFlags {
  readonly data: string;
  readonly port: number;
  readonly host: string;
  readonly database?: string;
  readonly redis?: string;
  readonly backup?: string;
  readonly cert?: string;
  readonly key?: string;
  readonly publicUrl?: string;
  readonly newOwnerLink?: boolean;
  readonly revokeOwners?: boolean;
}

const fileIn = (folder: string): string => join(folder, 'team.db');

function readCertificate({ cert, key }: TeamFlags): TeamServerOptions['certificate'] {
  if (cert === undefined && key === undefined) return undefined;
  if (cert === undefined || key === undefined) throw new Problem('Give both --cert and --key.');
  try {
    const certificate = { cert: readFileSync(cert), key: readFileSync(key) };
    createSecureContext(certificate);
    return certificate;
  } catch (error) {
    throw new Problem(`Cannot use the certificate ${cert} with ${key}: ${messageOf(error)}`);
  }
}

function secretToShow(owners: Owners, flags: TeamFlags): Promise<string | undefined> {
  if (flags.revokeOwners) return owners.revokeAll();
  return flags.newOwnerLink ? owners.replaceLink() : owners.createLink();
}

function firstSignal(): Promise<void> {
  return new Promise((resolve) => {
    // With no listener left, a second signal ends the process at once.
    const onSignal = (): void => {
      process.off('SIGINT', onSignal).off('SIGTERM', onSignal);
      resolve();
    };
    process.on('SIGINT', onSignal).on('SIGTERM', onSignal);
  });
}

export async function team(flags: TeamFlags): Promise<void> {
  const { data, port, host, database, redis, backup, publicUrl } = flags;
  if (backup !== undefined) {
    await backUp(fileIn(data), fileIn(backup));
    return notify(`Backed up to ${backup}. To restore it, start with that folder as --data.`);
  }
  if (redis !== undefined && database === undefined) {
    throw new Problem('--redis needs --database: Redis only relays, and PostgreSQL stores.');
  }
  const app = appFiles();
  const certificate = readCertificate(flags);
  const place = database === undefined ? { file: fileIn(data) } : { url: database };
  const store = await openStore(place, teamLimits);
  try {
    const peers = database === undefined ? undefined : { redis };
    const options = { store, app, port, host, certificate, publicUrl, peers };
    const server = await startTeamServer({ ...options, limits: teamLimits, log: notify });
    try {
      const signal = firstSignal();
      // Only now: a start that failed would have used up the one showing of the link.
      const secret = await secretToShow(store.owners, flags);
      const link = secret ? `\nOwner’s link: ${joinLink(server.address, secret)}` : '';
      console.log(`Goldsheet’s team server is at ${server.address}/${link}`);
      notify(
        secret
          ? 'Keep the link to yourself: it opens every dataset here, and is not shown again.'
          : 'If the owner’s link is lost, start with --new-owner-link.',
      );
      if (publicUrl) notify(`It listens on ${host}, port ${server.port}.`);
      if (!/^(https:|http:\/\/(127\.|localhost|\[::1\]))/.test(server.address)) {
        notify('Other computers need HTTPS: give --cert and --key, or a proxy’s --public-url.');
      }
      await signal;
    } finally {
      await server.stop();
    }
  } finally {
    await store.close();
  }
}
