import type { FolderState } from './protocol';

/** Why a dataset's commands cannot be run. `folder` is unset if the dataset has no link. */
export function objectionToCommands(
  folder: Pick<FolderState, 'allowsCommands'> | undefined,
): string | undefined {
  if (!folder)
    return 'A browser cannot run a command. Open the suite with “goldsheet serve FOLDER --allow-commands”, or run it with “goldsheet eval” and import its report.';
  return folder.allowsCommands
    ? undefined
    : 'To run the command, start “goldsheet serve” on this folder with --allow-commands.';
}
