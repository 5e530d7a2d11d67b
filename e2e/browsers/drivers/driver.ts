export interface Point {
  readonly x: number;
  readonly y: number;
}

/** One tab of a browser that Playwright cannot drive. Its clicks and keys are real input. */
export interface Driver {
  goto(url: string): Promise<unknown>;
  reload(): Promise<unknown>;
  /** Awaits the expression's value, which must be JSON. */
  evaluate<Value>(expression: string): Promise<Value>;
  click(at: Point): Promise<unknown>;
  /** Holds them down together. */
  press(...keys: string[]): Promise<unknown>;
  /** In the page's only file field. */
  chooseFile(path: string): Promise<unknown>;
  screenshot(): Promise<Uint8Array>;
  close(): Promise<unknown>;
}

/** `folder` is for the browser's own files, and it saves downloads there. */
export type Launch = (folder: string) => Promise<Driver>;

export const windowSize = { width: 1280, height: 720 };
