/** Gives the keyboard back to the sheet, if one is on screen. */
export function focusSheet(): void {
  document.querySelector<HTMLElement>('[data-sheet-focus]')?.focus({ preventScroll: true });
}

/** Whether keys pressed here are text rather than commands. */
export function isTextField(target: EventTarget | null): boolean {
  const field = 'textarea, select, input:not([type=checkbox], [type=radio], [type=button])';
  return target instanceof Element && target.matches(field);
}
