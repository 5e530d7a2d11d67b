import type { Command } from '../kit/commands';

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
export function pageCommands(): Command[] {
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
