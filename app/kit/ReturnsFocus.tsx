import { useEffect } from 'react';
import { focusSheet } from './focus';

/**
 * When it goes with its dialog or menu, and nothing else has taken the focus, gives that to
 * `opener` or else the sheet. Radix does so in a timer, which keys overtake on a busy machine.
 */
export function ReturnsFocus({ opener }: { readonly opener?: Element | null }): null {
  useEffect(
    () => () =>
      // After the effects of whatever opens in its place.
      queueMicrotask(() => returnFocus(opener)),
    [opener],
  );
  return null;
}

export function returnFocus(opener?: Element | null): void {
  if (document.activeElement !== document.body) return;
  if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  if (document.activeElement === document.body) focusSheet();
}
