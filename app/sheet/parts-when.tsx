import type { ViewState } from '#workbench/session/state';
import type { ComponentType, ReactNode } from 'react';
import { Guard } from '../kit/Guard';
import { onDemand } from '../kit/on-demand';
import { useView } from './workbench-context';

/** A component that shows one of some parts while `key` is set, and gives it that value. */
export function partsWhen<Key extends keyof ViewState, Name extends string>(
  key: Key,
  name: string,
  fetchParts: () => Promise<Record<Name, ComponentType<Required<Pick<ViewState, NoInfer<Key>>>>>>,
): ComponentType<{ readonly show: Name }> {
  const { useModule } = onDemand(fetchParts);
  function Part({ show }: { readonly show: Name }): ReactNode {
    const value = useView((state) => state[key]);
    const Shown = useModule(value !== undefined)?.[show] as ComponentType | undefined;
    return Shown && <Shown {...{ [key]: value }} />;
  }
  return (props) => (
    <Guard name={name}>
      <Part {...props} />
    </Guard>
  );
}
