import type { ReactNode } from 'react';
import { Guard } from '../kit/Guard';
import { onDemand } from '../kit/on-demand';
import { useView } from '../sheet/workbench-context';
import type * as Parts from './parts';

const { useModule: useParts } = onDemand(() => import('./parts'));

interface Props {
  readonly show: keyof typeof Parts;
}

function Part({ show }: Props): ReactNode {
  const link = useView((state) => state.link);
  const Shown = useParts(link !== undefined)?.[show];
  return link && Shown && <Shown link={link} />;
}

/** A dataset that is not linked to a folder neither shows nor fetches any of this. */
export function WhenLinked(props: Props): ReactNode {
  return (
    <Guard name="The folder’s status">
      <Part {...props} />
    </Guard>
  );
}
