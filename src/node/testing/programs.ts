import { spawnSync } from 'node:child_process';

/** `npm test` must work with nothing but Node, so it skips what needs more. CI skips nothing. */
export const lacks = (program: string): boolean =>
  !process.env.CI && !!spawnSync(program, ['--version']).error;
