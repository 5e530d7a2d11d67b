import { createContext, useEffect, useRef, type ReactNode } from 'react';
import { useStore } from 'zustand';
import { createStore } from 'zustand/vanilla';

// While the palette is open, each menu renders its items out of sight and they list themselves
// here. So the palette reaches every action without a second list to keep in step.

export interface Command {
  readonly label: string;
  /** The menu that it is in. */
  readonly group?: string;
  readonly run: () => void;
}

export const palette = createStore<{ isOpen: boolean; menuCommands: readonly Command[] }>(() => ({
  isOpen: false,
  menuCommands: [],
}));

export const CommandGroup = createContext<string | undefined>(undefined);

export function MenuCommands({
  group,
  children,
}: {
  group: string;
  children: ReactNode;
}): ReactNode {
  const isOpen = useStore(palette, (state) => state.isOpen);
  return (
    isOpen && (
      <span hidden>
        <CommandGroup value={group}>{children}</CommandGroup>
      </span>
    )
  );
}

export function ListedCommand({
  group,
  onSelect,
  children,
}: {
  group: string;
  onSelect: () => void;
  children: ReactNode;
}): ReactNode {
  const text = useRef<HTMLSpanElement>(null);
  const latest = useRef(onSelect);
  latest.current = onSelect;
  useEffect(() => {
    const command = { label: text.current?.textContent ?? '', group, run: () => latest.current() };
    palette.setState(({ menuCommands }) => ({ menuCommands: [...menuCommands, command] }));
    return () =>
      palette.setState(({ menuCommands }) => ({
        menuCommands: menuCommands.filter((other) => other !== command),
      }));
  }, [group]);
  return <span ref={text}>{children}</span>;
}
