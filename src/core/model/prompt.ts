// Prompts and requests as a dataset stores them.

export interface Message {
  readonly role: 'user' | 'assistant';
  readonly content: string;
}

/** Stands for a cell's conversation, up to and including its last user message. */
export interface Replay {
  /** The column's name. */
  readonly from: string;
}

export type PromptMessage = Message | Replay;

export const reasoningEfforts = [
  'none',
  'minimal',
  'low',
  'medium',
  'high',
  'xhigh',
  'max',
] as const;

export type ReasoningEffort = (typeof reasoningEfforts)[number];

/** An unset one is not sent. */
export interface Parameters {
  readonly temperature?: number;
  readonly topP?: number;
  readonly maxTokens?: number;
  readonly seed?: number;
  readonly stop?: readonly string[];
  readonly reasoningEffort?: ReasoningEffort;
}

export type JsonSchema = Readonly<Record<string, unknown>>;

export interface Tool {
  readonly name: string;
  readonly description?: string;
  readonly parameters: JsonSchema;
}

export interface ToolCall {
  readonly name: string;
  /** JSON text. */
  readonly arguments: string;
}

/** A call rejects rather than end in `error` or `other`, but a stored output can have either. */
export type FinishReason = 'stop' | 'length' | 'tool-calls' | 'content-filter' | 'error' | 'other';

/** Names a secret, by `credential` in the browser and by `secretEnv` on the command line. */
export interface Authentication {
  readonly type: 'bearer' | 'api-key' | 'basic';
  /** For `api-key`: the header that carries it. */
  readonly header?: string;
  /** For `basic`: the secret is this user's password. */
  readonly username?: string;
  readonly credential?: string;
  readonly secretEnv?: string;
}

/** A request whose system prompt and messages are templates. */
export interface Prompt {
  /** A name in the dataset's or the suite's `models`. */
  readonly model: string;
  readonly system?: string;
  readonly messages: readonly PromptMessage[];
  readonly parameters?: Parameters;
  /** Asks for JSON of this shape. The reply is still returned as text, whatever it holds. */
  readonly jsonSchema?: JsonSchema;
  readonly tools?: readonly Tool[];
  /** The model answers each user message in turn, and its last answer is the output. */
  readonly turnByTurn?: boolean;
}

/** An HTTP request whose address, parameters, headers and body are templates. */
export interface RequestTemplate {
  readonly url: string;
  readonly method?: 'GET' | 'POST';
  readonly query?: Readonly<Record<string, string>>;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: string;
  readonly auth?: Authentication;
}

/** A request to the team's own application, as the source of outputs. */
export interface OutputRequest extends RequestTemplate {
  /** The part of the reply that is the output; unset, all of it. */
  readonly jsonPath?: string;
}

/** How a retrieved column gets its cells. */
export interface Retrieval {
  readonly request: RequestTemplate;
  /** The JSON path to the reply's list of items; the three fields are within one item. */
  readonly items?: string;
  readonly text?: string;
  readonly score?: string;
  readonly source?: string;
  /** Fetched again for every run, rather than frozen in the cases. */
  readonly dynamic?: boolean;
}

export type RunSource = 'prompt' | 'request' | 'command';
