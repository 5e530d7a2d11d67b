import { findKeys } from '#core/formats/redaction/keys';
import { KnownValues } from '#core/formats/redaction/known-values';
import type { RequestTemplate } from '#core/model/prompt';
import { outputsOf } from './outputs';
import type { Suite } from './suite';

type Calls = Pick<Suite, 'models' | 'columns' | 'output' | 'variants'>;

/** A text that is sent, what it is sent as, and what to say if it holds a secret. */
type Sent = readonly [text: string, label: string, objection: string];

const cannotStay = 'holds a key or a token, which must not go into a file.';

function sentBy(request: RequestTemplate, whose: string): Sent[] {
  const { url, query = {}, headers = {}, body = '', auth } = request;
  const at = (place: string): string =>
    `The ${place} of ${whose} ${cannotStay} Take it out, and use Authentication instead.`;
  return [
    [url, '', at('URL')],
    [body, '', at('body')],
    [auth?.username ?? '', '', at('user name')],
    ...Object.entries(query).map(([name, value]): Sent => {
      return [`?${name}=${value}`, '', at(`parameter “${name}”`)];
    }),
    ...Object.entries(headers).flatMap(([name, value]): Sent[] => {
      const objection = at(`header “${name}”`);
      const label = /auth(?:orization)?$|cookie$|[-_]key$/i.test(name) ? 'token' : name;
      return [
        [`${name}: ${value}`, '', objection],
        [value, label, objection],
      ];
    }),
  ];
}

/** Each secret, with its objection. */
function secretsIn(suite: Calls): [string, string][] {
  const sent = [
    ...outputsOf(suite).flatMap(([[, name], { http }]) =>
      http ? sentBy(http, name ? `the request of “${String(name)}”` : 'the request') : [],
    ),
    ...Object.entries(suite.columns ?? {}).flatMap(([name, { request }]) =>
      sentBy(request, `the request of the column “${name}”`),
    ),
    ...Object.entries(suite.models ?? {}).map(([name, { baseUrl = '' }]): Sent => {
      const advice = 'Take it out, and give it as the connection’s key instead.';
      return [baseUrl, '', `The address of the model “${name}” ${cannotStay} ${advice}`];
    }),
  ];
  const known = new KnownValues();
  return sent.flatMap(([text, label, objection]) =>
    findKeys(text, { label }, known).map(({ value }): [string, string] => [value, objection]),
  );
}

/** Where a secret was typed into a request or an address, unless `written` already has it. */
export function objectionToSecrets(suite: Calls, written?: Calls): string | undefined {
  const old = new Map(written && secretsIn(written));
  return secretsIn(suite).find(([secret]) => !old.has(secret))?.[1];
}
