import type { ReactNode } from 'react';
import { useView } from '../sheet/workbench-context';

/** A suite holds one source for each variant, so “In sync” says nothing about any other. */
export function UnsharedNote({ of }: { readonly of: 'prompt' | 'request' }): ReactNode {
  const isLinked = useView(({ link }) => link !== undefined);
  const source = useView(({ settings }) => settings.outputSource?.kind);
  if (!isLinked || source === of) return null;
  return (
    <p className="field-note" role="note">
      {source === 'command'
        ? `The suite runs a command, so this ${of} stays in this browser. Add a variant to share it.`
        : `This ${of} is only in this browser. It is written to the suite once you make the outputs with it.`}
    </p>
  );
}
