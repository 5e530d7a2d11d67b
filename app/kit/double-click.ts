/**
 * When the first click of a double click removes or relabels its button, as Save does, the second
 * would land on whatever has taken that place: a cell, or the next step's button. This drops it.
 */
export function dropStraySecondClicks(): void {
  let pressed: { control: Element; label: string | null } | undefined;
  let isStray = false;
  const notePress = ({ target, detail }: MouseEvent): void => {
    isStray =
      detail === 2 &&
      pressed !== undefined &&
      (!pressed.control.isConnected || pressed.control.textContent !== pressed.label);
    const control = target instanceof Element && target.closest('button, a, [role=menuitem]');
    pressed = control ? { control, label: control.textContent } : undefined;
  };
  const dropIfStray = (event: MouseEvent): void => {
    if (!isStray || event.detail !== 2) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener('mousedown', notePress, { capture: true });
  for (const type of ['mousedown', 'click', 'dblclick'] as const)
    addEventListener(type, dropIfStray, { capture: true });
}
