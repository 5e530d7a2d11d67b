const encoder = new TextEncoder();
let scratch = new Uint8Array(0);

/** In UTF-8. */
export function byteLength(text: string): number {
  if (scratch.length < text.length * 3) scratch = new Uint8Array(text.length * 3);
  return encoder.encodeInto(text, scratch).written;
}
