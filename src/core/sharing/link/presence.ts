import { z } from 'zod';
import type { Presence, Whereabouts } from './status';

/** The server refuses a state of more than 4,096 bytes. */
const mostBytes = 3500;

const whereabouts = z.object({
  cell: z.object({ row: z.string(), column: z.string() }).optional(),
  claims: z.array(z.object({ key: z.string(), id: z.string().optional() })).optional(),
  jobs: z
    .array(
      z.object({
        label: z.string(),
        done: z.number(),
        total: z.number(),
        sheet: z.string().optional(),
      }),
    )
    .optional(),
});

const browserState = z.object({
  member: z.string(),
  tabs: z.array(whereabouts.extend({ tab: z.string() })),
});

/** One browser has one connection, and so one state for all of its tabs. */
export function stateOf(member: string, byTab: ReadonlyMap<string, Whereabouts>): object {
  const tabs = [...byTab].map(([tab, each]) => ({ ...each, tab }));
  while (new TextEncoder().encode(JSON.stringify(tabs)).length > mostBytes) tabs.shift();
  return { member, tabs };
}

export function presenceIn(states: Iterable<unknown>): Presence[] {
  return [...states].flatMap((state) => {
    const { data } = browserState.safeParse(state);
    return data?.tabs.map((tab) => ({ ...tab, member: data.member })) ?? [];
  });
}
