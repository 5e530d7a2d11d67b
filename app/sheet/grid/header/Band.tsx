import { variantWith } from '#core/model/variants';
import { Plus } from 'lucide-react';
import { lazy, Suspense, type MouseEvent, type ReactNode } from 'react';
import { IconButton } from '../../../kit/Button';
import { useView, useWorkbench } from '../../workbench-context';
import type { Layout, Slot } from '../use-layout';
import './band.css';

const VariantHeader = lazy(() => import('../../../variants/VariantHeader'));

function VariantBand({ width }: { width: number }): ReactNode {
  const workbench = useWorkbench();
  const name = useView(({ settings }) => variantWith(settings, workbench.variant)?.name);
  const hasFocus = useView(() => workbench.focused === workbench);
  const focus = ({ target, currentTarget }: MouseEvent): void => {
    // Clicks in its menu bubble here too.
    if (currentTarget.contains(target as Node) && !(target as Element).closest('button, input'))
      workbench.set({ focus: workbench.variant });
  };
  return (
    <div
      role="group"
      aria-label={`Variant ${name ?? ''}`}
      aria-current={hasFocus}
      className="band variant-band"
      style={{ width }}
      data-own-pointer
      onClick={focus}
    >
      <div className="band-content">
        <Suspense fallback={<strong>{name}</strong>}>
          <VariantHeader />
        </Suspense>
      </div>
    </div>
  );
}

/**
 * A header's share of the band over the headers. A variant's lies in the header of its output and
 * reaches over the group, so that the grid keeps its one row of headers.
 */
export default function Band({ slot, layout }: { slot: Slot; layout: Layout }): ReactNode {
  const workbench = useWorkbench();
  const labelFirst = useView((state) => state.labelFirst);
  if (slot.kind === 'output') {
    const group = layout.slots.filter(({ variant }) => variant === slot.variant);
    return <VariantBand width={group.reduce((sum, { width }) => sum + width, 0)} />;
  }
  const add = (): void => workbench.focused.set({ dialog: { kind: 'variant' } });
  return (
    !slot.variant && (
      <div className="band">
        {slot.kind === 'add-criterion' && workbench.canEdit && !labelFirst && (
          <IconButton icon={Plus} label="Add variant" onClick={add} />
        )}
      </div>
    )
  );
}
