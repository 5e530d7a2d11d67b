import type { Authentication } from './services';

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
