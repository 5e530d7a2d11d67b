import { createHash, randomBytes } from 'node:crypto';

/** 256 random bits: too many to guess, so a fast hash with no salt keeps them safe. */
export function newSecret(): string {
  return randomBytes(32).toString('base64url');
}

/** SHA-256, in hex. */
export function hashOf(content: string | Uint8Array): string {
  return createHash('sha256').update(content).digest('hex');
}
