import { namesIn, render, type Variables } from '#core/prompt/template';

interface Example {
  readonly text: string;
  readonly variables: Variables;
}

const firstSample = 12;
const mostRounds = 8;

/** A template that renders to every example's text exactly, if one is found. */
export function inferTemplate(examples: readonly Example[]): string | undefined {
  const sample = examples.slice(0, firstSample);
  for (let round = 0; round < mostRounds; round++) {
    const template = fit(sample, examples.length === 1);
    if (template === undefined) return undefined;
    const names = namesIn(template);
    const miss = examples.find(
      ({ text, variables }) =>
        names.some((name) => !variables.has(name)) || render(template, variables) !== text,
    );
    if (!miss) return template;
    sample.push(miss);
  }
  return undefined;
}

/**
 * The variables that can stand in the texts, longest first. A short value that never changes is
 * more likely a part of the wording, as a label in a list of labels is.
 */
function candidates(
  sample: readonly Example[],
  isAlone: boolean,
): { name: string; values: string[] }[] {
  const size = (values: string[]): number => values.reduce((sum, { length }) => sum + length, 0);
  return [...(sample[0]?.variables.keys() ?? [])]
    .map((name) => ({ name, values: sample.map(({ variables }) => variables.get(name) ?? '') }))
    .filter(
      ({ values }) => new Set(values).size > 1 || (values[0] ?? '').length >= (isAlone ? 4 : 20),
    )
    .filter(({ values }) => sample.every(({ text }, at) => text.includes(values[at] ?? '')))
    .sort((a, b) => size(b.values) - size(a.values));
}

interface Step {
  /** How far each text has been read. */
  readonly at: readonly number[];
  readonly template: string;
}

/** Reads all the texts side by side, so a value that one holds by accident is not mistaken. */
function fit(sample: readonly Example[], isAlone: boolean): string | undefined {
  const texts = sample.map(({ text }) => text);
  const [first = ''] = texts;
  const variables = candidates(sample, isAlone).toReversed();
  const steps: Step[] = [{ at: texts.map(() => 0), template: '' }];
  const allHold = (at: Step['at'], part: (index: number) => string): boolean =>
    texts.every((text, index) => text.startsWith(part(index), at[index]));
  // Going back over wrong turns could otherwise take for ever.
  for (let budget = Math.min(4 * first.length, 500_000) + 1000; budget > 0; budget--) {
    const step = steps.pop();
    if (!step) break;
    const { at, template } = step;
    if (texts.every((text, index) => at[index] === text.length)) return template;
    const letter = first.charAt(at[0] ?? 0);
    if (letter && allHold(at, () => letter)) {
      steps.push({ at: at.map((place) => place + 1), template: template + letter });
    }
    for (const { name, values } of variables) {
      if (!allHold(at, (index) => values[index] ?? '')) continue;
      const next = at.map((place, index) => place + (values[index] ?? '').length);
      steps.push({ at: next, template: `${template}{{ ${name} }}` });
    }
  }
  return undefined;
}
