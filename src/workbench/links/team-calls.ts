import type { ServerAccess } from '#core/sharing/link/connection';
import { TeamRefusal, type TeamApi } from '#core/sharing/protocol/team-api';
import { withWorker } from '#workbench/session/workers';
import type { TeamWork } from '#workers/team-worker';
import TeamWorker from '../../workers/team-worker?worker';
import { SpareWorkers } from './spare-workers';

export const teamWorkers = new SpareWorkers(() => new TeamWorker());

type Reply<Name extends keyof TeamApi> = Awaited<ReturnType<TeamApi[Name]>>;
type Call = <Name extends keyof TeamApi>(
  name: Name,
  ...given: Parameters<TeamApi[Name]>
) => Promise<Reply<Name>>;

/** A team server's API for the page, which may itself reach no other address. */
export function teamAt({ server, token }: ServerAccess, signal?: AbortSignal): Call {
  return async <Name extends keyof TeamApi>(
    name: Name,
    ...given: Parameters<TeamApi[Name]>
  ): Promise<Reply<Name>> => {
    const outcome = await withWorker<TeamWork, Awaited<ReturnType<TeamWork['call']>>>(
      teamWorkers.take(),
      (worker) => worker.call({ server, token }, name, given),
      signal,
    ).catch((error: unknown) => {
      // The worker's own script comes from that server.
      if (signal?.aborted || server !== location.origin) throw error;
      throw new TeamRefusal('unavailable', `Cannot reach ${server}.`);
    });
    if ('reason' in outcome) throw new TeamRefusal(outcome.reason, outcome.message);
    return outcome.reply as Reply<Name>;
  };
}
