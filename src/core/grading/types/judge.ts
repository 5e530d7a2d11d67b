import { z } from 'zod';
import { asReadable, leadingUpTo } from '#core/model/conversation/as-text';
import type { Example } from '#core/model/edits/examples';
import { callsBesideText } from '#core/model/outputs';
import type { JsonSchema } from '#core/model/prompt';
import type { Verdict } from '#core/model/verdict';
import { render } from '#core/prompt/template';
import type { Services } from '#core/services/services';
import { ask, askingFields, columnName, objectOf, reasonText, truth } from '../asking';
import type { Fence } from '../fence';
import { commonFields, share } from '../fields';
import { failed, type Grader, passed, reaches } from '../grader';
import { folding } from '../text';

const fold = folding({ ignoreCase: true });
const labelList = z.array(z.string().trim().min(1, 'A label cannot be empty'));

export const mostExamples = 20;

const example = z.strictObject({
  input: z.string().optional(),
  output: z.string('Give the example’s output as text'),
  pass: z.boolean('Say with true or false whether the example meets the rubric'),
  reason: z.string().optional(),
  case: z.string().optional(),
});

export const schema = z
  .strictObject({
    type: z.literal('judge'),
    ...commonFields,
    ...askingFields,
    rubric: z.string('Write the rubric').regex(/\S/, 'Write the rubric'),
    input: z.union([columnName, z.literal(false)]).optional(),
    labels: labelList
      .min(2, 'Give two labels or more')
      .refine((list) => new Set(list.map(fold)).size === list.length, 'A label is given twice')
      .optional(),
    passLabels: labelList.min(1, 'Choose a label that passes').optional(),
    threshold: share.optional(),
    examples: z
      .array(example)
      .min(1, 'Give an example, or leave the field out')
      .max(mostExamples, `A judge takes at most ${mostExamples} examples`)
      .optional(),
  })
  .refine(({ labels, threshold }) => !labels || threshold === undefined, {
    error: 'Give either labels or threshold',
    path: ['threshold'],
  })
  .refine(({ labels, passLabels = [] }) => passLabels.every((it) => labels?.includes(it)), {
    error: 'Each of passLabels must be one of labels',
    path: ['passLabels'],
  });

type Config = z.infer<typeof schema>;

interface Scale {
  /** The field of the reply that holds the decision, as the model is told of it. */
  readonly wording: string;
  readonly property: Record<string, JsonSchema>;
  readonly answer: z.ZodType<Verdict>;
}

const reason = reasonText.optional().transform((text) => text || 'The judge gave no reason');
const decided = (isPass: boolean): typeof passed => (isPass ? passed : failed);

const passOrFail: Scale = {
  wording: '"pass": true if the output meets the rubric, else false',
  property: { pass: { type: 'boolean' } },
  answer: z.object({ reason, pass: truth }).transform((it) => decided(it.pass)(it.reason)),
};

function byLabel(labels: string[], passing = labels.slice(0, 1)): Scale {
  const known = (given: string): string => labels.find((it) => fold(it) === fold(given)) ?? given;
  const label = z.string().trim().transform(known).pipe(z.enum(labels));
  return {
    wording: `"label": exactly one of ${JSON.stringify(labels)}`,
    property: { label: { type: 'string', enum: labels } },
    answer: z
      .object({ reason, label })
      .transform((it) => ({ ...decided(passing.includes(it.label))(it.reason), label: it.label })),
  };
}

function byScore(threshold: number): Scale {
  const unquoted = (given: unknown): unknown =>
    typeof given === 'string' && /^[\d.]+$/.test(given) ? Number(given) : given;
  return {
    wording: '"score": a number from 0 (does not meet the rubric at all) to 1 (meets it fully)',
    property: { score: { type: 'number' } },
    answer: z
      .object({ reason, score: z.preprocess(unquoted, share) })
      .transform((it) => decided(reaches(it.score, threshold))(it.reason, it.score)),
  };
}

function scaleOf({ labels, passLabels, threshold }: Config): Scale {
  if (labels) return byLabel(labels, passLabels);
  return threshold === undefined ? passOrFail : byScore(threshold);
}

/** Every part is fenced: an example's output came from the application, as the one to grade did. */
function exampleText(
  { input, output, pass, reason }: Example,
  index: number,
  fenced: Fence['around'],
): string {
  return [
    `Example ${index + 1}, which ${pass ? 'meets' : 'does not meet'} the rubric:`,
    input && fenced('example-input', input),
    fenced('example-output', output),
    reason && fenced('example-reason', reason),
  ]
    .filter(Boolean)
    .join('\n');
}

export function createGrader(config: Config, services: Services): Grader {
  const { wording, property, answer } = scaleOf(config);
  const instructions = `You grade the output of an application by a rubric. Reply with one JSON object and nothing else. Its fields, in this order:\n"reason": your reasoning, in a few sentences\n${wording}`;
  // The reason comes first, so that the decision follows from it.
  const jsonSchema = objectOf({ reason: { type: 'string' }, ...property });
  const { examples = [] } = config;
  const exampleData = examples.flatMap((it) => [it.input ?? '', it.output, it.reason ?? '']);
  return {
    grade(text, _, row, _facts, whole) {
      const output = asReadable(text);
      const variables = new Map(
        Object.entries(row).map(([name, cell]) => [name, asReadable(cell)]),
      );
      variables.set('output', output);
      const input = config.input && leadingUpTo(row[config.input] ?? '', whole);
      const calls = callsBesideText(whole).map((call) => `${call.name}(${call.arguments})`);
      return ask(services, config, {
        instructions,
        data: [...variables.values(), ...calls, ...exampleData],
        message: (fenced) => [
          `Rubric:\n${render(config.rubric, new Map([...variables].map(([name, text]) => [name, fenced(name, text)])))}`,
          ...examples.map((each, index) => exampleText(each, index, fenced)),
          examples.length > 0 ? 'The examples end here. Grade only what follows.' : undefined,
          input ? `The application was given:\n${fenced('input', input)}` : undefined,
          calls.length > 0
            ? `The tools that it called for this output:\n${fenced('calls', calls.join('\n'))}`
            : undefined,
          `The output to grade:\n${fenced('output', output)}`,
        ],
        jsonSchema,
        answer,
      });
    },
  };
}
