import { expect } from '@playwright/test';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Driver, Point } from './drivers/driver';

const queries = readFileSync(
  createRequire(import.meta.url).resolve(
    '@testing-library/dom/dist/@testing-library/dom.umd.min.js',
  ),
  'utf8',
);

/** An expression in the page, for an element or nothing. */
export type Target = string;

export function byRole(role: string, name: string | RegExp): Target {
  const wanted = typeof name === 'string' ? JSON.stringify(name) : name;
  return `TestingLibraryDom.queryByRole(document.body, '${role}', { name: ${wanted} })`;
}

export const cell = (number: number, column: string): Target =>
  `document.querySelector('[aria-rowindex="${number + 1}"] [data-column="${column}"]')`;

/** In the page. Unset while the element is absent, disabled or covered. */
function middleOf(element: HTMLButtonElement | null): Point | undefined {
  if (!element || element.disabled) return undefined;
  element.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  const { left, top, width, height } = element.getBoundingClientRect();
  const [x, y] = [Math.round(left + width / 2), Math.round(top + height / 2)];
  return element.contains(document.elementFromPoint(x, y)) ? { x, y } : undefined;
}

/** Finds things by role and name, and waits for them, the same way in each browser. */
export class Tab {
  constructor(readonly driver: Driver) {}

  async open(url: string) {
    await this.driver.goto(url);
    await this.addQueries();
  }

  async reload() {
    await this.driver.reload();
    await this.addQueries();
  }

  /** For Playwright's matchers, which it retries. */
  expect(expression: string) {
    return expect.poll(() => this.driver.evaluate(expression), { message: expression });
  }

  expectText(target: Target) {
    return this.expect(`${target}?.textContent ?? '(absent)'`);
  }

  async click(target: Target) {
    let place: Point | undefined;
    await expect(async () => {
      const earlier = place;
      place = await this.driver.evaluate(`(${middleOf})(${target})`);
      expect(place, target).toBeTruthy();
      expect(place, `${target} is still moving`).toEqual(earlier);
    }).toPass({ timeout: 30_000, intervals: [50] });
    await this.driver.click(place!);
  }

  press(name: string) {
    return this.click(byRole('button', name));
  }

  async type(text: string) {
    for (const key of text) await this.driver.press(key === '\n' ? 'Enter' : key);
  }

  /** Through the real clipboard, from a text field that is no part of the app. */
  async copy(text: string) {
    await this.driver.evaluate(`void (window.copied = document.body.appendChild(
      Object.assign(document.createElement('textarea'), { value: ${JSON.stringify(text)} }),
    )).focus()`);
    await this.driver.press('Control', 'a');
    await this.driver.press('Control', 'c');
    await this.driver.evaluate('copied.remove()');
  }

  private addQueries() {
    return this.driver.evaluate(`void function () { ${queries}\n }.call(window)`);
  }
}
