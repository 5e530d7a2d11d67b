import { historyOf } from '#core/model/conversation/conversation';
import { conversationIn } from '#core/model/conversation/read';
import { turnBeforeClosing } from '#core/model/conversation/reply';
import { cellOf, type Case, type Column } from '#core/model/dataset';
import { Problem } from '#core/model/problem';
import type { Prompt, RequestTemplate, Tool } from '#core/model/prompt';
import { listSome } from '#core/model/wording';
import { promptTemplates, replayedColumns } from './prompt';
import { recordedTools } from './recorded-tools';
import { recordingIn, type Recording } from './recording';
import { requestVariables } from './request';
import { namesIn } from './template';

interface PromptWarning {
  readonly text: string;
  /** The column whose conversations could be replayed instead. */
  readonly sentAsText?: string;
  /** The tools that the conversations call and that are not declared. */
  readonly undeclared?: readonly string[];
}

/** Is shown the cases one by one, since they may be too many to read twice. */
export interface Watch<Warning> {
  readonly see: (testCase: Case) => void;
  readonly warnings: () => Warning[];
}

function together<Warning>(watches: readonly Watch<Warning>[]): Watch<Warning> {
  return {
    see: (testCase) => watches.forEach(({ see }) => see(testCase)),
    warnings: () => watches.flatMap(({ warnings }) => warnings()),
  };
}

function ifAny<Warning>(test: (testCase: Case) => unknown, warning: Warning): Watch<Warning> {
  let isMet = false;
  return {
    see: (testCase) => void (isMet ||= !!test(testCase)),
    warnings: () => (isMet ? [warning] : []),
  };
}

function warningsOf<Warning>({ see, warnings }: Watch<Warning>, cases: readonly Case[]): Warning[] {
  for (const each of cases) see(each);
  return warnings();
}

function recordingOf(testCase: Case, { id, name }: Column): Recording | undefined {
  try {
    return recordingIn(cellOf(testCase, id), name);
  } catch (error) {
    // That case gets an error of its own.
    if (error instanceof Problem) return undefined;
    throw error;
  }
}

function watchTools({ tools: own = [] }: Prompt, column: Column): Watch<PromptWarning> {
  const undeclared = new Set<string>();
  const builtIn = new Set<string>();
  function see(testCase: Case): void {
    const recording = recordingOf(testCase, column);
    if (!recording) return;
    const declared = own.length > 0 ? own : recording.tools;
    for (const name of recording.called)
      if (!declared.some((tool) => tool.name === name)) undeclared.add(name);
    if (own.length === 0) for (const name of recording.undeclarable) builtIn.add(name);
  }
  return { see, warnings: () => toolWarnings(column, undeclared, builtIn) };
}

function toolWarnings(
  column: Column,
  undeclared: ReadonlySet<string>,
  builtIn: ReadonlySet<string>,
): PromptWarning[] {
  const uncallable = {
    text: `The model cannot call these tools, which the conversations in “${column.name}” use and the prompt does not declare: ${listSome([...undeclared], 5)}.`,
    undeclared: [...undeclared],
  };
  const leftOut = {
    text: `These recorded tools in “${column.name}” are not functions, and are left out: ${listSome([...builtIn], 5)}.`,
  };
  return [...(undeclared.size > 0 ? [uncallable] : []), ...(builtIn.size > 0 ? [leftOut] : [])];
}

/** A file with a request on each line imports its `tools` as a column beside the messages. */
export function toolsInColumn(columns: readonly Column[], cases: readonly Case[]): Tool[] {
  const column = columns.find(({ name }) => name === 'tools');
  const found = column ? cases.flatMap((each) => recordedTools(cellOf(each, column.id)).tools) : [];
  return found.filter((tool, at) => found.findIndex(({ name }) => name === tool.name) === at);
}

/** What the prompt does with the cases' conversations that its writer may not expect. */
export function watchPrompt(prompt: Prompt, columns: readonly Column[]): Watch<PromptWarning> {
  const named = (names: readonly string[]): Column[] =>
    columns.filter(({ name }) => names.includes(name));
  const replayed = named(replayedColumns(prompt));
  return together<PromptWarning>([
    ...named(namesIn(...promptTemplates(prompt))).map(({ id, name }) =>
      ifAny((each) => conversationIn(cellOf(each, id)), {
        text: `{{ ${name} }} sends the model a conversation as JSON text, with any recorded answer inside it.`,
        sentAsText: name,
      }),
    ),
    ...replayed.map(({ id, name }) =>
      ifAny((each) => turnBeforeClosing(cellOf(each, id), each.output) !== undefined, {
        text: `In some chats in “${name}” the user speaks again after the output. A replay answers that message, with the output in its history. To ask the rated turn again, use “Send to a dataset”, which ends each chat at its output.`,
      }),
    ),
    ...replayed.map((column) => watchTools(prompt, column)),
  ]);
}

export function promptWarnings(
  prompt: Prompt,
  columns: readonly Column[],
  cases: readonly Case[],
): PromptWarning[] {
  return warningsOf(watchPrompt(prompt, columns), cases);
}

/** An application that is sent the answer under test may hand it back, and pass. */
export function watchRequest(request: RequestTemplate, columns: readonly Column[]): Watch<string> {
  const isAnswered = (cell: string): boolean => {
    const conversation = conversationIn(cell);
    return !!conversation && historyOf(conversation).length < conversation.turns.length;
  };
  const sent = requestVariables(request);
  return together(
    columns
      .filter(({ name }) => sent.includes(name))
      .map(({ id, name }) =>
        ifAny(
          (each) => isAnswered(cellOf(each, id)),
          `{{ ${name} }} sends the whole conversation, with its recorded answer. Your application should ignore what follows the last user message.`,
        ),
      ),
  );
}

export function requestWarnings(
  request: RequestTemplate,
  columns: readonly Column[],
  cases: readonly Case[],
): string[] {
  return warningsOf(watchRequest(request, columns), cases);
}
