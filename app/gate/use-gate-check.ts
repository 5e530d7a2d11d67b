import type { GateCheck } from '#core/folder/gate-check';
import { whyApart } from '#workbench/links/gate';
import { CircleCheck, CircleDashed, CircleHelp, CircleX, TriangleAlert } from 'lucide-react';
import { useView } from '../sheet/workbench-context';

export const outcomes = {
  passed: { icon: CircleCheck, words: 'Gate passes' },
  failed: { icon: CircleX, words: 'Gate fails' },
  blocked: { icon: TriangleAlert, words: 'Gate blocked' },
  unknown: { icon: CircleHelp, words: 'Gate unknown' },
  checking: { icon: CircleDashed, words: 'Checking gate' },
};

/** Nothing while it is being worked out. The command reads the folder, so the two must agree. */
export function useGateCheck(): GateCheck | undefined {
  const check = useView(({ gate, link }) => (link?.phase === 'reading' ? undefined : gate));
  const apart = useView(whyApart);
  return apart ? { outcome: 'unknown', reasons: [apart], notices: [] } : check;
}
