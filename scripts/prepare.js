// npm runs this to pack the project, to install it from git, and after installing its libraries.
import { relative } from 'node:path';
import { projectFolder, run } from './run.js';

const { npm_command: command = '', INIT_CWD: calledFrom = '' } = process.env;
// The folder matters: `npm ci` in a project that depends on this one does need the build.
const installsOwnLibraries =
  ['ci', 'install'].includes(command) && relative(projectFolder, calledFrom) === '';

if (!installsOwnLibraries && !run('npm run setup && npm run build')) process.exitCode = 1;
