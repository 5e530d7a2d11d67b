import type { z } from 'zod';

/** Undefined unless it is JSON text that the schema accepts. It is kept as it was read. */
export function readJson<Value>(text: unknown, schema: z.ZodType<Value>): Value | undefined {
  try {
    const value: unknown = JSON.parse(text as string);
    return schema.safeParse(value).success ? (value as Value) : undefined;
  } catch {
    return undefined;
  }
}
