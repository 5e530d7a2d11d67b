import { expose } from 'comlink';
import type { ServerAccess } from '#core/sharing/link/connection';
import { dataVersion } from '#core/sharing/format/shared-document';
import { TeamApi, TeamRefusal, type RefusalReason } from '#core/sharing/protocol/team-api';

/** A thrown error would reach the page without its reason. */
type Outcome = { reply: unknown } | { reason: RefusalReason; message: string };

/** A server that is suspended takes calls and answers none. */
const patientFetch: typeof fetch = (url, request) =>
  fetch(url, { ...request, signal: AbortSignal.timeout(60_000) });

async function call(access: ServerAccess, name: keyof TeamApi, given: unknown[]): Promise<Outcome> {
  const api = new TeamApi({ ...access, dataVersion }, patientFetch);
  try {
    return { reply: await (api[name] as (...given: unknown[]) => Promise<unknown>)(...given) };
  } catch (error) {
    if (error instanceof TeamRefusal) return { reason: error.reason, message: error.message };
    return { reason: 'unavailable', message: `${access.server} is not a team server.` };
  }
}

const teamWork = { call };
export type TeamWork = typeof teamWork;

expose(teamWork);
