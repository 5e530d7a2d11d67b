import { z } from 'zod';
import { Problem } from '../../problem';
import { commonFields, expected } from '../fields';
import { clipped, failed, type Grader, passed } from '../grader';
import { exactValue, readJson } from '../json-text';
import { argumentsIn, type Call, callsIn } from '../tool-calls';
import { difference } from './json-match';

export const schema = z.strictObject({
  type: z.literal('tool-call'),
  ...commonFields,
  expected,
  arguments: z.enum(['subset', 'exact', 'ignore']).optional(),
  ordered: z.boolean().optional(),
  allowOthers: z.boolean().optional(),
});

type Fits = (wanted: Call, made: Call) => boolean;

function expectedCalls(text: string): Call[] {
  if (/^[^\s,"`[{]+$/.test(text.trim())) return [{ name: text.trim() }];
  const json = readJson(text);
  const items = 'fault' in json ? [null] : [exactValue(json)].flat();
  return items.flatMap((item) => {
    const calls = typeof item === 'string' ? [{ name: item }] : callsIn(item, true);
    if (calls.length > 0) return calls;
    throw new Problem(
      'The expected value is not a tool’s name, {"name": …, "arguments": {…}}, or a JSON list of those',
    );
  });
}

function recordedCalls(text: string): Call[] {
  const json = readJson(text);
  return 'fault' in json ? [] : callsIn(exactValue(json));
}

function missingInOrder(wanted: Call[], made: Call[], fits: Fits): Call | undefined {
  let next = 0;
  for (const call of made) if (wanted[next] && fits(wanted[next] as Call, call)) next++;
  return wanted[next];
}

/** A loose expectation gives up its call to a stricter one if it can find another. */
function missingInAnyOrder(wanted: Call[], made: Call[], fits: Fits): Call | undefined {
  const takenBy = new Map<Call, Call>();
  const place = (each: Call, tried: Set<Call>): boolean =>
    made.some((call) => {
      if (tried.has(call) || !fits(each, call)) return false;
      const holder = takenBy.get(call);
      tried.add(call);
      if (holder && !place(holder, tried)) return false;
      takenBy.set(call, each);
      return true;
    });
  return wanted.find((each) => !place(each, new Set()));
}

export function createGrader(config: z.infer<typeof schema>): Grader {
  const mismatch = (wanted: Call, made: Call): string | undefined =>
    wanted.arguments === undefined || config.arguments === 'ignore'
      ? undefined
      : difference(wanted.arguments, made.arguments ?? {}, config.arguments !== 'exact');
  const fits: Fits = (wanted, made) => wanted.name === made.name && !mismatch(wanted, made);
  const listed = (calls: Call[]): string =>
    clipped(calls.map(({ name }) => name).join(', '), 200) || 'no tool';

  return {
    grade(text, expectedText, _row, { toolCalls } = {}) {
      const wanted = expectedCalls(expectedText);
      const made =
        toolCalls?.map((call) => ({ name: call.name, arguments: argumentsIn(call.arguments) })) ??
        recordedCalls(text);
      const called = `Called ${listed(made)}`;
      const unexpected = failed(`${called}; expected ${listed(wanted)}`);
      const missing = missingInAnyOrder(wanted, made, fits);
      if (missing) {
        const near = made.find((call) => call.name === missing.name && !fits(missing, call));
        if (!near) return unexpected;
        return failed(clipped(`${near.name}: arguments${mismatch(missing, near)}`, 300));
      }
      if (config.ordered && missingInOrder(wanted, made, fits)) {
        return failed(`${unexpected.reason}, in that order`);
      }
      const mayHaveOthers = config.allowOthers && wanted.length > 0;
      return made.length > wanted.length && !mayHaveOthers ? unexpected : passed(called);
    },
  };
}
