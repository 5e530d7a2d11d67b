import { askIfServed, servedStore } from '#workbench/links/is-served';
import { useEffect } from 'react';
import { useStore } from 'zustand';

/** Asks again on coming back to the window, as from the terminal where `serve` was started. */
export function useIsServed(): boolean | undefined {
  useEffect(() => {
    const ask = (): void => void askIfServed();
    ask();
    addEventListener('focus', ask);
    return () => removeEventListener('focus', ask);
  }, []);
  return useStore(servedStore, (state) => state.isServed);
}
