import { preferencesOf } from '#core/model/labels/done';
import { mainVariant, variantsOf, variantWith } from '#core/model/variants';
import { pairAsked } from '#workbench/editing/asking';
import { canRate } from '#workbench/editing/review';
import { EyeOff, Layers } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { Menu, MenuButton, MenuItem, MenuSeparator } from '../kit/Menu';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { showVariant } from './answer-keys';
import './questions.css';

/** Says whose output is on show, and switches. Until it is opened, a blind one names no variant. */
export function VariantPicker(): ReactNode {
  const workbench = useWorkbench();
  const settings = useView((state) => state.settings);
  const pair = useView(() => pairAsked(workbench));
  const offersPairs = useView(({ isReviewing }) => isReviewing && canRate(workbench));
  const button = useRef<HTMLButtonElement>(null);
  const variants = variantsOf(settings);
  if (variants.length < 2) return null;
  const pairs = offersPairs ? preferencesOf(settings) : [];
  const shown = pair ? 'Blind comparison' : variantWith(settings, workbench.variant)?.name;
  const returnKeyboard = (): void =>
    button.current?.closest<HTMLElement>('[data-inspector-focus]')?.focus({ preventScroll: true });
  const choose = (change: () => void) => () => {
    change();
    // The menu holds the focus until it has closed.
    setTimeout(returnKeyboard);
  };
  const trigger = (
    <MenuButton
      ref={button}
      small
      look="outline"
      icon={pair ? EyeOff : Layers}
      className={pair ? 'variant-picker blind' : 'variant-picker'}
      aria-label={`On show: ${shown}`}
    >
      <bdi className="truncate">{shown}</bdi>
    </MenuButton>
  );
  return (
    <Menu trigger={trigger}>
      {variants.map((variant) => (
        <MenuItem
          key={variant.id}
          hint={[
            variant === mainVariant(settings) && 'main',
            !pair && variant.id === workbench.variant && '✓',
          ]
            .filter(Boolean)
            .join(' ')}
          onSelect={choose(() => showVariant(workbench, variant.id))}
        >
          {variant.name}
        </MenuItem>
      ))}
      {pairs.length > 0 && <MenuSeparator />}
      {pairs.map(({ id, name }) => (
        <MenuItem
          key={id}
          icon={EyeOff}
          hint={id === pair?.id ? '✓' : undefined}
          onSelect={choose(() => workbench.set({ preference: id }))}
        >
          Compare blind: {name}
        </MenuItem>
      ))}
    </Menu>
  );
}
