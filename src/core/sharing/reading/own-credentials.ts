// No document holds a credential. This browser's stays on a value that a teammate has changed only
// while it would be used just as its owner set it up.
import { withConnectionOf } from '#core/merge/merge-models';
import { withCredentialOf } from '#core/merge/setup-editor';
import { isSame } from '#core/model/entries';
import { modelNamed, type Models } from '#core/model/models';
import type { RequestTemplate, Retrieval } from '#core/model/prompt';

/** A parameter or a header can tell a server to do something else with a secret, or to pass it on. */
function routeOf({ body, method, query, headers, auth }: RequestTemplate): object {
  const { type, header, username } = auth ?? {};
  const pairs = [query ?? {}, headers ?? {}];
  return { method: method ?? (body ? 'POST' : 'GET'), pairs, type, header, username };
}

export function withSecret(mine: RequestTemplate, theirs: RequestTemplate): RequestTemplate {
  return withCredentialOf(isSame(routeOf(mine), routeOf(theirs)) ? mine : undefined, theirs);
}

function withConnections(mine: Models, theirs: Models): Models {
  return Object.fromEntries(
    Object.entries(theirs).map(([name, spec]) => {
      const own = modelNamed(mine, name);
      // Another model at the same address may cost a hundred times as much.
      return [name, withConnectionOf(own?.model === spec.model ? own : undefined, spec)];
    }),
  );
}

export function withCredentials(
  field: string | undefined,
  mine: unknown,
  theirs: unknown,
): unknown {
  if (!mine || !theirs) return theirs;
  if (field === 'models') return withConnections(mine as Models, theirs as Models);
  if (field === 'request') return withSecret(mine as RequestTemplate, theirs as RequestTemplate);
  if (field !== 'retrieval') return theirs;
  const request = withSecret((mine as Retrieval).request, (theirs as Retrieval).request);
  return { ...theirs, request };
}
