import type { Page } from '@playwright/test';

/** No script that the page asks for from now on arrives until the function returned is called. */
export async function holdScripts(page: Page): Promise<() => void> {
  let letArrive!: () => void;
  const arrival = new Promise<void>((resolve) => (letArrive = resolve));
  await page.route('**/assets/*.js', (route) => arrival.then(() => route.continue()));
  return letArrive;
}
