import type { Attempt, Output } from '#core/model/dataset';
import type { Verdict } from '#core/model/verdict';
import type { CaseResult } from '#core/run/results';

// A case's result as a report has it: JSON on one line, with its verdicts by the criteria's names.

/** How many verdicts a writer remembers, and how long their text may be. */
const remembered = { count: 2000, length: 150 };

/** Writes `"name":{…}`. Graders share one object between equal verdicts, so each is written once. */
function verdictWriter(name: string, index: number): (verdict: Verdict | undefined) => string {
  const key = `${index > 0 ? ',' : ''}${JSON.stringify(name)}`;
  const texts = new Map<Verdict | undefined, string>();
  return (verdict) => {
    const known = texts.get(verdict);
    if (known) return known;
    const text = `${key}:${JSON.stringify(verdict)}`;
    if (texts.size < remembered.count && text.length <= remembered.length) texts.set(verdict, text);
    return text;
  };
}

function outputFields(made: Output | undefined): string {
  let fields = `"output":${JSON.stringify(made?.text ?? '')}`;
  for (const key in made) {
    const value = made[key as keyof Output];
    if (value === undefined || key === 'text' || key === 'modelName' || key === 'origin') continue;
    fields += `,"${key}":${JSON.stringify(value)}`;
  }
  return fields;
}

export function caseWriter(names: readonly string[]): (result: CaseResult) => string {
  const writers = names.map(verdictWriter);
  function verdictsField(verdicts: readonly Verdict[]): string {
    let field = ',"verdicts":{';
    writers.forEach((write, index) => (field += write(verdicts[index])));
    return `${field}}`;
  }
  const attempt = ({ output, verdicts }: Attempt): string =>
    `{${outputFields(output)}${verdictsField(verdicts)}}`;
  return ({ id, made, split, mustPass, verdicts, repeats }) => {
    let line = `{"id":${JSON.stringify(id)},${outputFields(made)}`;
    if (split !== undefined) line += `,"split":"${split}"`;
    if (mustPass !== undefined) line += `,"mustPass":${mustPass}`;
    line += verdictsField(verdicts);
    if (repeats?.length) line += `,"repeats":[${repeats.map(attempt).join(',')}]`;
    return `${line}}`;
  };
}

interface WrittenAttempt extends Omit<Output, 'text'> {
  readonly output: string;
  readonly verdicts: Readonly<Record<string, Verdict>>;
}

interface WrittenCase extends WrittenAttempt, Pick<CaseResult, 'id' | 'split' | 'mustPass'> {
  readonly repeats?: readonly WrittenAttempt[];
}

/** Only for what `caseWriter` wrote, since it checks nothing. */
export function caseFromLine(line: string, names: readonly string[]): CaseResult {
  const attemptOf = ({ output, verdicts, ...details }: WrittenAttempt): Attempt => ({
    output: { text: output, ...details },
    verdicts: names.map((name) => verdicts[name] as Verdict),
  });
  const { id, split, mustPass, repeats, ...own } = JSON.parse(line) as WrittenCase;
  const { output: made, verdicts } = attemptOf(own);
  const { output } = own;
  return { id, output, made, split, mustPass, verdicts, repeats: repeats?.map(attemptOf) };
}
