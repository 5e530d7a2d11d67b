import type { Stop } from '#core/sharing/link/status';

interface StopWords {
  readonly label: string;
  readonly text: string;
  readonly remedy?: 'retry' | 'reload';
}

const startAgain =
  'To go on without what is unsent, keep this as a local dataset, then open the team’s from the list.';

export function stopWords({ reason, message }: Stop): StopWords {
  const cause = /[.!?]$/.test(message) ? message : `${message}.`;
  switch (reason) {
    case 'revoked':
      return { label: 'You are no longer a member', text: 'The owner has ended your access.' };
    case 'gone':
      return {
        label: 'Deleted from the team server',
        text: 'Or the server was started with other data. Nobody gets your edits for now.',
        remedy: 'retry',
      };
    case 'unknown':
      return {
        label: 'The team server does not know you',
        text: 'It may have been set up anew or restored from a backup. Ask the owner for an invite link.',
        remedy: 'retry',
      };
    case 'full':
      return {
        label: 'The team server is full',
        text: `${cause} Tell whoever runs it.`,
        remedy: 'retry',
      };
    case 'tooLarge':
      return {
        label: 'Too large for the team server',
        text: `${cause} Undo it and try again. ${startAgain}`,
        remedy: 'retry',
      };
    case 'lowered':
      return { label: 'Your edits cannot be sent', text: `${cause} ${startAgain}` };
    case 'newer':
    case 'outdated':
      return {
        label: 'This dataset needs a newer Goldsheet',
        text: reason === 'newer' ? `${cause} Nothing was changed.` : cause,
        remedy: 'reload',
      };
    default:
      return { label: 'Syncing has stopped', text: cause, remedy: 'retry' };
  }
}
