import type { ReactNode } from 'react';
import { EraseButton } from '../kit/EraseButton';

interface Props {
  readonly name: string;
  /** This browser has it. */
  readonly isHeld: boolean;
  readonly onErase: () => void;
}

export function DeleteFromServer({ name, isHeld, onErase }: Props): ReactNode {
  const here = isHeld ? 'Yours stays here, as a local dataset.' : 'This browser has none.';
  return (
    <EraseButton
      look={isHeld ? 'danger' : 'quiet'}
      small={!isHeld}
      question={`Delete “${name}” from the team server?`}
      loss={`Its links and memberships end, and edits that have not reached you never will. Each member keeps the copy in their browser. ${here}`}
      onErase={onErase}
    >
      Delete from the team server
    </EraseButton>
  );
}
