import { looseText } from '#core/model/names';
import { useEffect, useState, type KeyboardEvent, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { useStore } from 'zustand';
import { palette, type Command } from '../kit/commands';
import { Dialog } from '../kit/Dialog';
import { focusSheet } from '../kit/focus';
import { hasModifier, letterOf } from '../kit/keys';
import './palette.css';

function nameOf(control: HTMLElement): string {
  return (control.ariaLabel ?? control.innerText).split('\n')[0]?.trim() ?? '';
}

function activate(control: HTMLElement): void {
  if (control.matches('input')) return control.focus();
  if (control.ariaHasPopup !== 'menu') return control.click();
  control.focus();
  control.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', bubbles: true }));
}

/** The page's buttons, links and named fields, less those that repeat in every row of the grid. */
function pageCommands(): Command[] {
  const controls = document.querySelectorAll<HTMLElement>(
    '#root :is(button:enabled, a[href], input[aria-label]:not([type=checkbox]))',
  );
  return [...controls]
    .filter(
      (control) =>
        control.checkVisibility() && !control.closest('[role=gridcell], [data-header-button]'),
    )
    .map((control) => ({ label: nameOf(control), run: () => activate(control) }))
    .filter(({ label }) => label !== '');
}

const mostListed = 60;

/** Every typed word must be there. Names that begin with the text come first. */
function matching(commands: readonly Command[], typed: string): Command[] {
  const wanted = looseText(typed).trim();
  const rank = ({ label }: Command): number => (looseText(label).startsWith(wanted) ? 0 : 1);
  return commands
    .filter(({ label, group = '' }) =>
      wanted.split(' ').every((word) => looseText(`${label} ${group}`).includes(word)),
    )
    .sort((a, b) => rank(a) - rank(b))
    .slice(0, mostListed);
}

function Palette(): ReactNode {
  const [{ opener, onPage }] = useState(() => ({
    opener: document.activeElement as HTMLElement,
    onPage: pageCommands(),
  }));
  const inMenus = useStore(palette, (state) => state.menuCommands);
  const [typed, setTyped] = useState('');
  const [chosen, setChosen] = useState(0);
  const commands = matching([...onPage, ...inMenus], typed);
  const close = (): void => palette.setState({ isOpen: false });
  const run = (command?: Command): void => {
    if (!command) return;
    flushSync(close);
    opener.focus({ preventScroll: true });
    if (document.activeElement === document.body) focusSheet();
    command.run();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === 'Escape') close();
    else if (event.key === 'Enter') run(commands[chosen]);
    else if (step) setChosen((chosen + step + commands.length) % (commands.length || 1));
    else return;
    event.preventDefault();
  };
  return (
    <Dialog title="Commands" width={560} onClose={close}>
      <input
        className="input"
        role="combobox"
        aria-label="Command"
        aria-expanded
        aria-controls="commands"
        aria-activedescendant={commands.length > 0 ? `command${chosen}` : undefined}
        placeholder="Type what you want to do"
        autoFocus
        value={typed}
        onChange={({ target }) => {
          setTyped(target.value);
          setChosen(0);
        }}
        onKeyDown={onKeyDown}
      />
      <div
        id="commands"
        className="commands"
        role="listbox"
        aria-label="Commands"
        hidden={commands.length === 0}
      >
        {commands.map((command, index) => (
          <div
            key={index}
            ref={
              index === chosen
                ? (option) => option?.scrollIntoView({ block: 'nearest' })
                : undefined
            }
            id={`command${index}`}
            role="option"
            className="menu-item"
            aria-selected={index === chosen}
            data-highlighted={index === chosen || undefined}
            onClick={() => run(command)}
          >
            <span className="truncate">{command.label}</span>{' '}
            <span className="menu-hint truncate">{command.group}</span>
          </div>
        ))}
      </div>
      {commands.length === 0 && (
        <p className="muted" role="status">
          No command has these words. Try fewer.
        </p>
      )}
    </Dialog>
  );
}

export function CommandPalette(): ReactNode {
  useEffect(() => {
    const onKeyDown = (event: globalThis.KeyboardEvent): void => {
      if (!hasModifier(event) || letterOf(event) !== 'k') return;
      event.preventDefault();
      if (!document.querySelector('[role=dialog], [role=menu]')) palette.setState({ isOpen: true });
    };
    addEventListener('keydown', onKeyDown);
    return () => removeEventListener('keydown', onKeyDown);
  }, []);
  return useStore(palette, (state) => state.isOpen) && <Palette />;
}
