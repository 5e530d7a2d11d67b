import { percentile } from '../harness/timing';
import type { Subject } from './subject';

/** Pixels a frame: a wheel, a fling, and a drag of the scroll bar. */
const steps = [120, 900, 9000].flatMap((step) => Array<number>(20).fill(step));

interface Options {
  /** Looks for blank rows in each painted frame. That takes time, so it is a pass of its own. */
  readonly checkRows?: boolean;
  /** A selector: scrolling goes on for as long as this is on the page. */
  readonly during?: string;
}

export async function scroll({ page, scroller }: Subject, options: Options = {}) {
  return page.evaluate(
    async ({ scroller, steps, checkRows, during }) => {
      const element = document.querySelector(scroller)!;
      const box = element.getBoundingClientRect();
      const { port1, port2 } = new MessageChannel();
      const painted = () =>
        new Promise<number>((resolve) =>
          requestAnimationFrame((time) => {
            port1.onmessage = () => resolve(time);
            port2.postMessage(0);
          }),
        );
      // Below the header, each row's place must show text, in the row that belongs there.
      const hasBlankRow = () => {
        for (let y = 64; y < element.clientHeight - 20; y += 33) {
          const cell = document.elementFromPoint(box.left + 300, box.top + y);
          const row = Number(cell?.closest('[aria-rowindex]')?.ariaRowIndex) - 2;
          const isInPlace = Math.abs(row - (element.scrollTop + y - 64) / 33) < 2;
          if (!isInPlace || !cell?.closest('[role=gridcell]')?.textContent) return true;
        }
        return false;
      };

      element.scrollTop = 0;
      const frames: number[] = [];
      let blankFrames = 0;
      let last = await painted();
      while (during ? document.querySelector(during) : frames.length < steps.length) {
        const step = steps[frames.length % steps.length];
        const from = element.scrollTop;
        element.scrollTop = (from + step) % (element.scrollHeight - 2 * box.height);
        const now = await painted();
        if (element.scrollTop === from) throw new Error(`${scroller} did not scroll.`);
        frames.push(now - last);
        last = now;
        if (checkRows && hasBlankRow()) blankFrames++;
      }
      element.scrollTop = 0;
      await painted();
      return { frames, blankFrames };
    },
    { scroller, steps, ...options },
  );
}

/** Whole milliseconds: frames come in steps of 16.7, and the clock's jitter must not decide. */
export const frameP95 = (frames: number[]): number => Math.round(percentile(frames, 0.95));

/** Scrolls for as long as the run that `start` begins, and with no run before and after it. */
export async function scrollBesideIdle(
  subject: Subject,
  label: string,
  start: () => Promise<unknown>,
) {
  const idleFrames: number[] = [];
  async function scrollIdle() {
    for (let pass = 0; pass < 2; pass++) {
      await subject.settle();
      idleFrames.push(...(await scroll(subject)).frames);
    }
  }
  await scrollIdle();
  const during = `progress[aria-label^="${label}"]`;
  await start();
  await subject.page.waitForSelector(during);
  const { frames } = await scroll(subject, { during });
  await scrollIdle();
  const comparison = {
    ours: frameP95(frames),
    beside: 'scrolling idle',
    theirs: frameP95(idleFrames),
    atMost: 1.1,
  };
  return { comparison, frames, time: frames.reduce((sum, each) => sum + each, 0) };
}
