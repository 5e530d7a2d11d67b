import type { CaseId } from '#core/model/dataset';
import { cohensKappa } from '#core/stats/kappa';
import { outcomes, type Standing } from './standing';

interface Agreement {
  readonly agree: CaseId[];
  /** One of the two says tie, and the other has a winner. */
  readonly oneTies: CaseId[];
  readonly opposite: CaseId[];
  /** Of the cases that both have decided. Unset if there are none. */
  readonly share: number | undefined;
  /** Over three answers: a win, a tie and a loss. */
  readonly kappa: number | undefined;
}

/** Both standings are of the same variant. */
export function agreementOf(people: Standing, judge: Standing): Agreement {
  const [agree, oneTies, opposite]: [CaseId[], CaseId[], CaseId[]] = [[], [], []];
  const table = outcomes.map((theirs) => {
    const ids = new Set(people[theirs]);
    return outcomes.map((its) => {
      const both = judge[its].filter((id) => ids.has(id));
      const list = its === theirs ? agree : [its, theirs].includes('ties') ? oneTies : opposite;
      for (const id of both) list.push(id);
      return both.length;
    });
  });
  const total = agree.length + oneTies.length + opposite.length;
  const share = total > 0 ? agree.length / total : undefined;
  return { agree, oneTies, opposite, share, kappa: cohensKappa(table) };
}
