// Checks the built product against DeepEval, pytest, scipy and others: npm run interop
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { installFromDebian, mayInstallPackages } from './debian.js';
import { build, projectFolder, run } from './run.js';

// Outside the checkout, so that every checkout and CI run on this machine shares one install.
const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'goldsheet-interop');
const env = {
  TOOLS: cache,
  PATH: [join(cache, 'venv/bin'), process.env.PATH, join(cache, 'actionlint/bin')].join(delimiter),
  DEEPEVAL_TELEMETRY_OPT_OUT: '1',
  DEEPEVAL_DISABLE_DOTENV: '1',
  PIP_DISABLE_PIP_VERSION_CHECK: '1',
  // Without cached bytecode, each import of DeepEval or scipy takes many seconds.
  PYTHONDONTWRITEBYTECODE: '',
  RUFF_NO_CACHE: 'true',
  GOLDSHEET_TEST_FOLDER: 'interop',
};

function installPythonPackages() {
  const lists = ['e2e/interop/requirements.txt', 'src/core/ci-export/python/requirements.txt'];
  const pins = lists.map((list) => readFileSync(join(projectFolder, list), 'utf8')).join('');
  const stamp = join(cache, 'venv/installed');
  const hash = createHash('sha256').update(pins).digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === hash) return true;
  if (!existsSync(join(cache, 'venv/bin/pip')) && !run('python3 -m venv "$TOOLS/venv"', env))
    return false;
  if (!run(`"$TOOLS/venv/bin/pip" install --quiet -r ${lists[0]}`, env)) return false;
  writeFileSync(stamp, hash);
  return true;
}

function installActionlint() {
  const install = 'micromamba create -qy -p "$TOOLS/actionlint" -c conda-forge actionlint=1.7.12';
  if (run(`command -v actionlint >/dev/null || ${install}`, env)) return true;
  console.error('Put actionlint on the PATH, or micromamba, which can install it.');
  return false;
}

function installLibreOffice() {
  const isInstalled = () => run('command -v soffice >/dev/null');
  if (!isInstalled() && mayInstallPackages()) installFromDebian('libreoffice-calc');
  if (isInstalled()) return true;
  console.error('Install LibreOffice Calc, and put soffice on the PATH.');
  return false;
}

const passed =
  installPythonPackages() &&
  installActionlint() &&
  installLibreOffice() &&
  run(
    'ruff check src/core/ci-export/python && ruff format --check src/core/ci-export/python',
    env,
  ) &&
  build() &&
  run('node scripts/browser.js && npx playwright test', env);
process.exitCode = passed ? 0 : 1;
