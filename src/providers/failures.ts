import { Problem } from '#core/problem';
import { RunStopped } from '#core/prompt/services';

/** A failure that another attempt may not meet. Its message is what to say if every attempt does. */
export class Setback extends Problem {
  constructor(
    message: string,
    readonly kind: 'rate-limit' | 'server' | 'network',
    /** How long the server asked us to wait. */
    readonly delayMs?: number,
  ) {
    super(message);
  }
}

export class KeyRefused extends RunStopped {}

/** The server is well, and objects to something in this request. */
export class InputRefused extends Problem {}

export interface Answer {
  readonly origin: string;
  readonly status: number;
  readonly headers: Headers;
  readonly text: string;
}

export type Redact = (text: string) => string;

const spentQuota =
  /insufficient_quota|credit_balance_exhausted|(spend|usage)_limit_(exceeded|reached)|billing_(hard_limit_reached|not_active|error)|access_terminated|"quota_exceeded"|"quotaId":\s*"[^"]*PerDay|credit balance is too low|specified (workspace )?API usage limits/;
const badKey = /API_KEY_INVALID|API key (not valid|expired)/;
const unknownModel = /model_not_found|not a valid model|invalid model/i;
const badParameter = /"unsupported_(parameter|value)"/;
const refusedInput = /moderation|flagged/i;
// llama.cpp answers 500 to an input that is too long, however often it is asked.
const oversizedInput = /too large to process|exceeds the available context/;

function fieldOf(value: unknown, name: string): unknown {
  return typeof value === 'object' && value !== null ? Reflect.get(value, name) : undefined;
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** The server's own words, on one line. They are redacted before the cut, which could split a key. */
export function explanationIn(text: string, redact: Redact): string {
  const body = parsed(text);
  const error = fieldOf(body, 'error');
  const candidates = [fieldOf(error, 'message'), error, fieldOf(body, 'message')];
  const words = candidates.find((candidate) => typeof candidate === 'string') ?? text;
  const line = redact(words).replace(/[\s\p{Cc}]+/gu, ' ');
  return line.length > 400 ? `${line.slice(0, 400)}…` : line.trim();
}

function delayIn({ headers, text }: Answer): number | undefined {
  const after = headers.get('retry-after') ?? '';
  const delay = [
    parseFloat(headers.get('retry-after-ms') ?? ''),
    /^[\d.]+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - Date.now(),
    Number(/"retryDelay":\s*"([\d.]+)s"/.exec(text)?.[1]) * 1000,
  ].find(Number.isFinite);
  return delay === undefined ? undefined : Math.max(0, delay);
}

function describe({ origin, status, text }: Answer, redact: Redact): string {
  const explanation = explanationIn(text, redact);
  return `${origin} answered ${status}${explanation ? `: ${explanation}` : '.'}`;
}

/** For a user's own endpoint, where a 403 or a 404 may be about one case. */
export function endpointFailure(answer: Answer, redact: Redact): Error | undefined {
  const { status } = answer;
  if (status < 300) return undefined;
  const said = describe(answer, redact);
  if (status === 401) return new KeyRefused(`The key is missing or was refused. ${said}`);
  if (status === 429) return new Setback(said, 'rate-limit', delayIn(answer));
  const mayPass = (status >= 500 && status !== 501) || status === 408;
  return mayPass && answer.headers.get('x-should-retry') !== 'false'
    ? new Setback(said, 'server', delayIn(answer))
    : new Problem(said);
}

export function providerFailure(answer: Answer, redact: Redact): Error | undefined {
  const { status, text, origin } = answer;
  if (status < 300) {
    // OpenRouter reports some errors inside a 200, with the real status as their code.
    const error = text.includes('"error"') && fieldOf(parsed(text), 'error');
    if (!error) return undefined;
    const code = Number(fieldOf(error, 'code'));
    return providerFailure({ ...answer, status: code >= 400 && code < 600 ? code : 400 }, redact);
  }
  const said = describe(answer, redact);
  if (status === 402 && answer.headers.has('retry-after')) {
    return new Setback(said, 'rate-limit', delayIn(answer));
  }
  if (status === 402 || spentQuota.test(text)) {
    return new RunStopped(`The account’s quota or credit is spent. ${said}`);
  }
  if (status === 401 && text.includes('CORS')) {
    return new RunStopped(`${origin} bars this account from calls made by a browser. ${said}`);
  }
  if (status === 404 || unknownModel.test(text)) {
    return new RunStopped(`Check the model’s name and the server’s address. ${said}`);
  }
  if (badKey.test(text) || (status === 403 && !refusedInput.test(text))) {
    return new KeyRefused(`The key is missing or was refused. ${said}`);
  }
  if (badParameter.test(text)) return new RunStopped(`The model refuses a parameter. ${said}`);
  return oversizedInput.test(text) || [400, 403, 413, 422].includes(status)
    ? new InputRefused(said)
    : endpointFailure(answer, redact);
}
