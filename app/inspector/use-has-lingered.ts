import { useEffect, useState } from 'react';

const lingerMs = 120;

/** Whether `subject` has stayed for a moment. Heavy work waits for it, so a held key stays smooth. */
export function useHasLingered(subject: unknown): boolean {
  const [lingered, setLingered] = useState<unknown>();
  useEffect(() => {
    const timer = setTimeout(() => setLingered(subject), lingerMs);
    return () => clearTimeout(timer);
  }, [subject]);
  return lingered === subject;
}
