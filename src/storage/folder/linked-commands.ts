import { objectionToCommands } from '#core/folder/commands';
import type { Output } from '#core/model/dataset';
import { messageOf, Problem } from '#core/model/problem';
import { RunStopped } from '#core/services/services';
import { database } from '../database';
import { folderServer } from './folder-client';

async function suiteOf(datasetId: string): Promise<string> {
  const link = await database.links.get(datasetId);
  if (!link) throw new Problem(objectionToCommands(undefined));
  return link.suite;
}

export async function checkRunsCommands(datasetId: string): Promise<void> {
  const objection = objectionToCommands(await folderServer.state(await suiteOf(datasetId)));
  if (objection) throw new Problem(objection);
}

/** A refusal or an absent server would meet every case, so it stops the run. */
export async function runLinkedCommand(
  datasetId: string,
  command: readonly string[],
  input: string,
  signal: AbortSignal,
): Promise<Output> {
  try {
    return await folderServer.runCommand(await suiteOf(datasetId), command, input, signal);
  } catch (error) {
    throw new RunStopped(messageOf(error));
  }
}
