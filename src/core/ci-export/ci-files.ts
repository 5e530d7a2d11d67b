import { measured, megabytes } from '#core/formats/bytes/file-size';
import { ungraded } from '#core/formats/export-source';
import { goldenMapping } from '#core/formats/golden/golden-fields';
import { writeGolden } from '#core/formats/golden/write-golden';
import type { DatasetContent } from '#core/model/dataset';
import { fingerprint } from '#core/model/fingerprint';
import { limits } from '#core/model/limits';
import { withoutLatinAccents } from '#core/model/names';
import { Problem } from '#core/model/problem';
import { reportFromDataset } from '#core/report/dataset-report';
import { suiteFileNames, suiteFromDataset, unlabelled } from '#core/suite/from-dataset';
import { outputsOf } from '#core/suite/outputs';
import { environmentName } from '#core/suite/sources';
import type { Suite } from '#core/suite/suite';
import type { ZipEntry } from './zip';
import {
  knownFailures,
  baselineResults,
  objectionToPlan,
  repeatsInCi,
  type CiPlan,
} from './baseline';
import { notCarriedOver, pythonCriterion, pythonSpellings } from './python-criteria';
import callsSource from './python/goldsheet_calls.py?raw';
import criteriaSource from './python/goldsheet_criteria.py?raw';
import numbersSource from './python/goldsheet_numbers.py?raw';
import textSource from './python/goldsheet_text.py?raw';
import requirements from './python/requirements.txt?raw';
import testSource from './python/test_goldens.py?raw';
import engineTestSource from './python/test_goldsheet.py?raw';
import { folderOf, forkNote, gateCommand, workflowText, type SuiteNames } from './workflow';
import { secretNames } from '#core/suite/keys';

/** Each dataset gets its own folder and workflow, so that one repository can hold several. */
export function slugOf(name: string): string {
  const plain = withoutLatinAccents(name.toLowerCase());
  const words = plain.slice(0, 40).match(/[a-z0-9]+/g) ?? [];
  const losesLetters = plain.length > 40 || words.length === 0 || /(?![a-z])\p{L}/u.test(plain);
  return [...words, ...(losesLetters ? [fingerprint(name).toString(36)] : [])].join('-');
}

function goldens({ columns, cases }: DatasetContent, suite: Suite): Iterable<string> {
  const names = columns.map(({ name }) => name);
  const read = outputsOf(suite).map(([, { column }]) => column);
  const others = names.filter((name) => !read.includes(name));
  // The tests need each cell back as its exact text, which these fields would respell.
  const { additional_metadata, tools_called, expected_tools, ...mapping } = goldenMapping(
    others.length > 0 ? others : names,
    true,
  );
  return writeGolden(ungraded(columns, cases.map(unlabelled)), mapping);
}

const hasBaseline = ({ baseline, keepsBaseline }: CiPlan): boolean => !!baseline || !!keepsBaseline;

function readme(plan: CiPlan, suite: Suite): string {
  const { dataset, gate } = plan;
  const secrets = secretNames(suite);
  const notes = notCarriedOver(dataset, gate).map((note) => `    ${note.replace(/\s+/g, ' ')}`);
  const paragraphs = [
    '# Evals',
    'Unzip at the root of your repository and commit. The workflow in `.github/workflows` then runs this on each pull request. It needs Node 20.19 or later and nothing else:',
    `    ${gateCommand(hasBaseline(plan))}`,
    'It exits with 0 if the gate passes, 1 if it fails and 2 if it could not run. The thresholds are under `gate` in `suite.yaml`.',
    hasBaseline(plan) &&
      'To accept new results, run it with `--report baseline.json` instead of `--baseline`.',
    suite.output.column !== undefined &&
      '**The outputs are recorded ones**, so the gate cannot notice a change in your application until new answers are written into `cases.jsonl`.',
    suite.variants &&
      'The summary compares the `variants` in `suite.yaml` with `output`. The gate and the tests judge `output` alone, and `--no-variants` leaves the others out.',
    outputsOf(suite).some(([, { command }]) => command) &&
      'Add steps to the workflow that install what your command needs.',
    secrets.length > 0 && `Add these secrets to the repository: ${secrets.join(', ')}. ${forkNote}`,
    '## With pytest',
    '    pip install pytest\n    pytest test_goldsheet.py',
    'These tests run `goldsheet.mjs` once, so they need Node, and every criterion grades as it does in the sheet. There is a test for each case and criterion, and `test_gate` alone applies the thresholds. What failed in `baseline.json` may go on failing, unless the case must pass.',
    'To grade a Python application, call it in `call_application` in that file. Until then the outputs come from `output` in `suite.yaml`.',
    '## With DeepEval',
    '    pip install -r requirements.txt\n    pytest test_goldens.py',
    'Call your application in this file’s own `call_application`; until then the tests grade recorded outputs. `criteria.json` holds the criteria, each with the cases that are expected to fail it.',
    notes.length > 0 &&
      `Not carried over to these tests; test_goldsheet.py and the workflow have it all:\n\n${notes.join('\n')}`,
  ];
  return `${paragraphs.filter(Boolean).join('\n\n')}\n`;
}

const workflowPath = (slug: string): string => `.github/workflows/goldsheet-${slug}.yml`;

/** A suite that is in its repository already. */
export interface LinkedSuite {
  readonly suite: Suite;
  readonly path: string;
  readonly names: SuiteNames;
  readonly hasBaseline: boolean;
}

/** What a repository lacks to gate on a suite that it has. */
export function workflowFiles(linked: LinkedSuite, command: string): ZipEntry[] {
  const { suite, path, names } = linked;
  const slug = slugOf(suite.name ?? '');
  // A teammate's edit can hold any text.
  const odd = secretNames(suite).find((name) => !environmentName.safeParse(name).success);
  if (odd !== undefined) throw new Problem(`“${odd}” is not the name of an environment variable.`);
  return [
    [workflowPath(slug), [workflowText(slug, suite, linked.hasBaseline, path, names)]],
    [`${folderOf(path)}goldsheet.mjs`, [command]],
  ];
}

/** The files of the zip, laid out for a repository's root. `command` is the bundled command. */
export function ciFiles(plan: CiPlan, command: string, warn?: (text: string) => void): ZipEntry[] {
  const { dataset, gate, baseline } = plan;
  const objection = objectionToPlan(plan);
  if (objection) throw new Problem(objection.text);
  const earlier = baseline && baselineResults(dataset, baseline);
  const settings = { ...dataset.settings, repeat: repeatsInCi(plan) };
  const { definition: suite, ...texts } = suiteFromDataset({ ...dataset, settings }, gate);
  const criteria = suite.criteria.map((config) => ({
    ...pythonCriterion(config, dataset, suite.models),
    knownFailures: earlier ? knownFailures(dataset, config.name, earlier) : [],
  }));
  const providers = Object.values(suite.models ?? {}).map(({ provider }) => provider);
  const slug = slugOf(dataset.settings.name);
  const files: Record<string, Iterable<string>> = {
    'README.md': [readme(plan, suite)],
    [suiteFileNames.suite]: [texts.suite],
    [suiteFileNames.cases]: measured(texts.cases, (size) => {
      if (size <= limits.fileBytes) return;
      warn?.(
        `The gate cannot run: ${suiteFileNames.cases} is ${megabytes(size)}, and the command reads up to ${megabytes(limits.fileBytes)}. Split the dataset, and export each part.`,
      );
    }),
    ...(earlier && { 'baseline.json': reportFromDataset(dataset, earlier, suite) }),
    'goldens.json': goldens(dataset, suite),
    'criteria.json': [`${JSON.stringify(criteria, null, 2)}\n`],
    'test_goldsheet.py': [engineTestSource],
    'test_goldens.py': [testSource],
    'goldsheet_criteria.py': [criteriaSource],
    'goldsheet_text.py': [textSource],
    'goldsheet_numbers.py': [numbersSource],
    'goldsheet_calls.py': [callsSource],
    'spellings.json': [`${JSON.stringify(pythonSpellings, null, 2)}\n`],
    'requirements.txt': [
      requirements,
      providers.includes('anthropic') ? 'anthropic==2.25.0\n' : '',
      providers.includes('google') ? 'google-genai==3.12.0\n' : '',
    ],
    'goldsheet.mjs': [command],
    '.gitattributes': ['goldsheet.mjs -diff linguist-generated\n'],
    '.gitignore': ['results/\n.deepeval/\n.suite-*.yaml\n__pycache__/\n'],
  };
  return [
    [workflowPath(slug), [workflowText(slug, suite, hasBaseline(plan))]],
    ...Object.entries(files).map(([name, text]): ZipEntry => [`evals/${slug}/${name}`, text]),
  ];
}
