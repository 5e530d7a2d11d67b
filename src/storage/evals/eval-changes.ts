// What storing an eval, a run or a snapshot must know of the dataset's team.
import { Problem } from '#core/model/problem';
import { limitIn } from '#core/sharing/link/role';
import { announce } from '../channel';
import { database } from '../database';

/** A share's link listens for this, and so need not look at the evals after each edit of a cell. */
export const evalsTopic = (datasetId: string): string => `${datasetId}/evals`;

export function announceEvals(datasetId: string): void {
  announce(evalsTopic(datasetId));
  announce(datasetId);
}

export async function requireEditor(datasetId: string): Promise<void> {
  if (limitIn(await database.shares.get(datasetId)))
    throw new Problem('Only editors can change or run the evals of this shared dataset.');
}
