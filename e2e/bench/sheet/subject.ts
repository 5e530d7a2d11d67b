import type { Page } from '@playwright/test';
import { condition } from '../harness/timing';

/** A grid on a page. Both grids are driven and judged by the same code, through this. */
export interface Subject {
  readonly page: Page;
  readonly cases: readonly Record<string, string>[];
  /** The selector of the element that scrolls. */
  readonly scroller: string;
  /** What `aria-rowcount` counts besides cases. */
  readonly extraRows: number;
  /** A selector. `number` counts the cases in view from 1. */
  cell(number: number, column: string): string;
  /** Shows the data afresh, and returns the time to its first rows. */
  open(): Promise<number>;
  /** Waits until no work is left over that would slow the next measurement. */
  settle(): Promise<void>;
  /** Returns the last click, which sorts. */
  prepareSort(column: string): Promise<() => Promise<void>>;
}

export const shows = (selector: string, text: string): string =>
  condition((at, wanted) => document.querySelector(at)?.textContent === wanted, selector, text);

export const showsFirstRows = (subject: Subject): string =>
  shows(subject.cell(15, 'ticket'), subject.cases[14].ticket);

export async function idle(page: Page): Promise<void> {
  await page.bringToFront();
  // After an input, Chromium holds idle callbacks back until a frame, which may never come.
  await page.evaluate(
    () => new Promise((resolve) => requestIdleCallback(resolve, { timeout: 300 })),
  );
}
