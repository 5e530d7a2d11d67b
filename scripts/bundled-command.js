import { join } from 'node:path';
import { build } from 'vite';
import { projectFolder } from './run.js';

const moduleName = 'virtual:bundled-command';

/** `eval` and `gate` with their libraries, as one script that plain Node runs. */
async function bundle() {
  const gateOnly = join(projectFolder, 'src/cli/gating/gate-only.ts');
  const result = await build({
    configFile: false,
    root: projectFolder,
    publicDir: false,
    logLevel: 'error',
    resolve: {
      alias: [{ find: /^\.\/(serve|init|convert|team-command)$/, replacement: gateOnly }],
    },
    ssr: { noExternal: true },
    build: {
      ssr: 'src/cli/goldsheet.ts',
      target: 'node20',
      write: false,
      minify: true,
      rolldownOptions: { output: { codeSplitting: false } },
    },
  });
  if (!('output' in result)) throw new Error('The command did not build into one script.');
  return result.output[0].code;
}

/**
 * Gives the app the command's text, in a chunk that only "For CI" loads.
 * @returns {import('vite').Plugin}
 */
export function bundledCommand() {
  return {
    name: 'bundled-command',
    resolveId: (id) => (id === moduleName ? `\0${moduleName}` : undefined),
    load: async (id) =>
      id === `\0${moduleName}` ? `export default ${JSON.stringify(await bundle())};` : undefined,
  };
}
