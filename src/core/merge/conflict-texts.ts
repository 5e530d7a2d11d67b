import { stringify } from 'yaml';
import { answerText } from '#core/model/labels/answer-text';
import type { Case, OutputSource } from '#core/model/dataset';
import type { Draft } from '#core/model/draft';
import { isObject } from '#core/model/json-text';
import type { Answer, Question } from '#core/model/labels/questions';
import { variantWith } from '#core/model/variants';
import { commandLine } from '#core/prompt/command-line';

const unshown = new Set(['id', 'order']);
const references = new Set(['column', 'columns', 'between']);

function sourceText(source: OutputSource, draft: Draft): string {
  if (source.kind === 'prompt') return 'The prompt';
  if (source.kind === 'request') return 'An HTTP request';
  if (source.kind === 'command') return `The command ${commandLine(source)}`;
  return [
    `The column ${draft.column(source.column)?.name ?? source.column}`,
    source.jsonPath !== undefined && `JSON path ${source.jsonPath}`,
    source.reply && 'its last reply',
    source.empty && 'empty cells graded',
  ]
    .filter(Boolean)
    .join(', ');
}

/** A part of the setup, much as a suite spells it. */
export function setupText(value: unknown, draft: Draft, field = ''): string | undefined {
  if (value === undefined) return undefined;
  const nameOf = (id: string): string =>
    draft.column(id)?.name ?? variantWith(draft.settings, id)?.name ?? id;
  const named = (key: string, part: unknown): unknown => {
    if (!references.has(key)) return part;
    if (Array.isArray(part)) return part.map((each) => named(key, each));
    return typeof part === 'string' ? nameOf(part) : part;
  };
  if (typeof value === 'string') return value;
  if (field === 'source' && isObject(value) && isObject(value.output)) {
    const lead = sourceText(value.output as OutputSource, draft);
    const details = setupText(value.prompt ?? value.request, draft);
    return details ? `${lead}\n${details}` : lead;
  }
  const whole =
    isObject(value) && 'order' in value
      ? (value.config ??
        Object.fromEntries(Object.entries(value).filter(([key]) => !unshown.has(key))))
      : named(field, value);
  return stringify(whole, named, { lineWidth: 0, aliasDuplicateObjects: false }).trimEnd();
}

export function saidText({ value, feedback }: Answer, question: Question, draft: Draft): string {
  const answer = value === undefined ? '(no answer)' : answerText(question, value, draft.settings);
  return feedback ? `${answer}: ${feedback}` : answer;
}

export function caseLines({ cells, holdout, mustPass }: Case, { columns }: Draft): string[] {
  return [
    ...columns.flatMap(({ id, name }) => (cells[id] === undefined ? [] : `${name}: ${cells[id]}`)),
    ...(holdout ? ['Holdout'] : []),
    ...(mustPass ? ['Must pass'] : []),
  ];
}
