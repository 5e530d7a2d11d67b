import { useState, type KeyboardEvent } from 'react';

interface RovingFocus {
  /** For the element that holds the buttons, and no others. */
  readonly onKeyDown: (event: KeyboardEvent<HTMLElement>) => void;
  readonly propsAt: (index: number) => { tabIndex: number; onFocus: () => void };
}

/** Makes `count` buttons, `width` to a row, one tab stop with arrow keys inside. */
export function useRovingFocus(count: number, width: number): RovingFocus {
  const [focused, setFocused] = useState(0);
  const current = Math.min(focused, count - 1);
  return {
    onKeyDown: (event) => {
      const steps: Record<string, number> = {
        ArrowLeft: -1,
        ArrowRight: 1,
        ArrowUp: -width,
        ArrowDown: width,
      };
      const step = steps[event.key];
      if (step === undefined) return;
      event.preventDefault();
      event.currentTarget.querySelectorAll('button')[current + step]?.focus();
    },
    propsAt: (index) => ({
      tabIndex: index === current ? 0 : -1,
      onFocus: () => setFocused(index),
    }),
  };
}
