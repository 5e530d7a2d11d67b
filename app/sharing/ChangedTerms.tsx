import type { ReactNode } from 'react';
import { Banner } from '../kit/Banner';
import { Button } from '../kit/Button';

interface Props {
  readonly changed: readonly string[];
  readonly onChecked: () => void;
}

/** In a paid dialog, whose button does nothing while this shows. */
export function ChangedTerms({ changed, onChecked }: Props): ReactNode {
  if (changed.length === 0) return null;
  return (
    <Banner
      label="Changed meanwhile"
      isError
      actions={
        <Button small onClick={onChecked}>
          I have checked
        </Button>
      }
    >
      <strong>Changed while you had this open:</strong> {new Intl.ListFormat('en').format(changed)}.
      Nothing is sent until you have checked it again.
    </Banner>
  );
}
