/** Marks a button that stays in place when what it stood for is gone: a rated case, a resumed run. */
const advances = '[data-advances]';

const lookOf = (control: Element): string =>
  `${control.getBoundingClientRect().top} ${control.textContent}`;

/**
 * When the first click of a double click removes, relabels or moves its button, or advances, the
 * second would land on whatever has taken that place: a cell, the next step's button, a box that
 * agrees to a loss, or a case that nobody has read. This drops it.
 */
export function dropStraySecondClicks(): void {
  let pressed: { control: Element; look: string } | undefined;
  let isStray = false;
  const isSpent = (clicks: number): boolean =>
    pressed !== undefined &&
    (pressed.control.matches(advances) ||
      (clicks === 2 && (!pressed.control.isConnected || lookOf(pressed.control) !== pressed.look)));
  const notePress = ({ target, detail }: MouseEvent): void => {
    isStray = detail > 1 && isSpent(detail);
    if (isStray) return;
    const control = target instanceof Element && target.closest('button, a, [role=menuitem]');
    pressed = control ? { control, look: lookOf(control) } : undefined;
  };
  const dropIfStray = (event: MouseEvent): void => {
    if (!isStray || event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  };
  // Enter, held down on a button, clicks it again and again.
  const dropHeldEnter = (event: KeyboardEvent): void => {
    const { key, repeat, target } = event;
    if (key === 'Enter' && repeat && target instanceof Element && target.matches(advances))
      event.preventDefault();
  };
  addEventListener('mousedown', notePress, { capture: true });
  for (const type of ['mousedown', 'click', 'dblclick'] as const)
    addEventListener(type, dropIfStray, { capture: true });
  addEventListener('keydown', dropHeldEnter, { capture: true });
}

/** For a button that stays as it is, and whose work may be over before the second click. */
export function onceForDoubleClick(act: () => void): (click: { detail: number }) => void {
  return ({ detail }) => {
    if (detail < 2) act();
  };
}
