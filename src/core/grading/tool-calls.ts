import { exactValue, isObject, type Json, readJson } from './json-text';

export interface Call {
  readonly name: string;
  /** Unset where only the name was given. Arguments that are not JSON stay text. */
  readonly arguments?: Json;
}

export function argumentsIn(given: Json | undefined): Json | undefined {
  if (typeof given !== 'string') return given;
  const json = readJson(given.trim() || '{}');
  return 'fault' in json ? given : exactValue(json);
}

/** Where replies of OpenAI, Anthropic and Google keep their calls. */
const wrappers =
  'choices message tool_calls function function_call output content candidates parts functionCall'.split(
    ' ',
  );

/** The calls in a value, which may be one call, a list, a message or a whole reply. */
export function callsIn(value: Json | undefined, isCall = false): Call[] {
  if (Array.isArray(value)) return value.flatMap((each) => callsIn(each, isCall));
  if (value === undefined || !isObject(value)) return [];
  const { name } = value;
  const given = value.arguments ?? value.input ?? value.args ?? value.parameters;
  // A name alone is ordinary data, unless its place says that it is a call.
  if (typeof name === 'string' && (isCall || given !== undefined)) {
    return [{ name, arguments: argumentsIn(given) }];
  }
  return wrappers.flatMap((key) => callsIn(value[key], /^function|^tool/.test(key)));
}
