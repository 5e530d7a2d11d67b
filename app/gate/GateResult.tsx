import { filesBeside } from '#core/folder/layout';
import type { LinkStatus } from '#core/folder/link-status';
import { useState, type ReactNode } from 'react';
import { Button } from '../kit/Button';
import { evalCommand } from '../links/wording';
import { useView, useWorkbench } from '../sheet/workbench-context';
import { ChangedCases, Sentences } from './ChangedCases';
import { Gaps } from './Gaps';
import { outcomes, useGateCheck } from './use-gate-check';

/** What the command would say of a linked sheet now. */
export function GateResult({ link }: { readonly link: LinkStatus }): ReactNode {
  const workbench = useWorkbench().main;
  const current = useGateCheck();
  const known = useView((state) => state.gate);
  // The last result keeps its room meanwhile, so that any fields below stay under the hands.
  const [last, setLast] = useState(known);
  if (known && known !== last) setLast(known);
  const check = current ?? last;
  const isMade = useView(() => workbench.draft.settings.outputSource?.kind !== 'column');
  const outcome = current?.outcome ?? 'checking';
  const { icon: Icon, words } = outcomes[outcome];
  const { baseline } = filesBeside(link.suite);
  const hasBaseline = link.folder?.versions[baseline] !== undefined;
  return (
    <section className="gate-result stack" aria-label="Result">
      <div className="row">
        <h3 className="row spacer gate-outcome" data-outcome={outcome}>
          <Icon />
          {words}
        </h3>
        <Button onClick={() => workbench.set({ dialog: { kind: 'accept-baseline' } })}>
          Accept as baseline
        </Button>
      </div>
      <code className="muted">{evalCommand(link.suite, hasBaseline)} </code>
      <div className="stack" aria-busy={!current}>
        <Sentences label="Reasons" texts={check?.reasons} />
        <Gaps gaps={check?.gaps} />
        <ChangedCases changes={check?.changes} />
        <div className="muted">
          <Sentences
            label="Notices"
            texts={[
              ...(hasBaseline
                ? []
                : [`There is no ${baseline} yet, so no case can count as broken.`]),
              ...(check?.notices ?? []),
              ...(isMade && check?.outcome === 'passed'
                ? [
                    'This is on the outputs in the sheet. The command makes new ones, which may differ.',
                  ]
                : []),
            ]}
          />
        </div>
      </div>
    </section>
  );
}
