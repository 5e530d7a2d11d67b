import { spawnSync } from 'node:child_process';
import { createWriteStream, existsSync, mkdirSync, renameSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { projectFolder } from './run.js';

const { GOLDSHEET_LIVE_FOLDER, GOLDSHEET_LLAMA_SERVER, XDG_CACHE_HOME } = process.env;
export const liveFolder = resolve(
  GOLDSHEET_LIVE_FOLDER || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'goldsheet', 'live'),
);

const modelFiles = ['config.json', 'tokenizer.json', 'tokenizer_config.json', 'model.safetensors'];

/**
 * @param {string[]} command
 * @param {string} [remedy] what to do if the program is missing
 */
function mustRun([program = '', ...args], remedy = '') {
  const { status, error } = spawnSync(program, args, { stdio: 'inherit' });
  if (error) throw new Error(`Cannot run ${program}. ${remedy}`);
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed.`);
}

/**
 * Makes a file under another name first, so that an interrupted attempt is not taken for done.
 * @param {string} path
 * @param {(partial: string) => Promise<void>} make
 */
async function unlessPresent(path, make) {
  if (existsSync(path)) return;
  console.log(`Preparing ${path}`);
  await make(`${path}.part`);
  renameSync(`${path}.part`, path);
}

export function llamaServer() {
  if (GOLDSHEET_LLAMA_SERVER) return GOLDSHEET_LLAMA_SERVER;
  const prefix = join(liveFolder, 'llama');
  const program = join(prefix, 'bin', 'llama-server');
  if (!existsSync(program)) {
    mustRun(
      ['micromamba', 'create', '-y', '-p', prefix, '-c', 'conda-forge', 'llama.cpp=*=cpu*'],
      'Install it, or name your own llama-server in GOLDSHEET_LLAMA_SERVER.',
    );
  }
  return program;
}

function pythonWithGguf() {
  const folder = join(liveFolder, 'python');
  const python = join(folder, 'bin', 'python');
  if (!existsSync(python)) mustRun(['python3', '-m', 'venv', folder], 'Install Python 3.');
  mustRun([python, '-m', 'pip', 'install', '--quiet', 'gguf>=0.17,<1', 'safetensors>=0.4,<1']);
  return python;
}

/** @param {string} repository a model on Hugging Face */
export async function modelFile(repository) {
  const folder = join(liveFolder, basename(repository));
  await unlessPresent(`${folder}.gguf`, async (converted) => {
    mkdirSync(folder, { recursive: true });
    for (const name of modelFiles) {
      await unlessPresent(join(folder, name), async (partial) => {
        const url = `https://huggingface.co/${repository}/resolve/main/${name}`;
        const { ok, status, body } = await fetch(url);
        if (!ok || !body) throw new Error(`${url} answered ${status}.`);
        await pipeline(body, createWriteStream(partial));
      });
    }
    mustRun([pythonWithGguf(), join(projectFolder, 'scripts/live-convert.py'), folder, converted]);
  });
  return `${folder}.gguf`;
}
