import { defaultConcurrency, defaultTimeoutMs } from '#core/services/services';
import { readPreferences, updatePreferences } from '#workbench/runs/connections';
import { notifyFailure } from '#workbench/session/notices';
import { useEffect, useState, type ReactNode } from 'react';
import { countUpTo } from '../kit/notations';
import { NumberField } from '../kit/NumberField';

interface Limits {
  readonly concurrency?: number;
  readonly timeoutMs?: number;
}

export function RequestLimits(): ReactNode {
  const [limits, setLimits] = useState<Limits>();
  useEffect(() => {
    readPreferences().then(setLimits, notifyFailure);
  }, []);
  if (!limits) return null;
  const change = (changes: Limits): void => {
    setLimits({ ...limits, ...changes });
    updatePreferences(changes).catch(notifyFailure);
  };
  return (
    <div className="row">
      <NumberField
        label="Calls at once"
        hint="Shared by all runs in a tab."
        notation={countUpTo(64)}
        placeholder={String(defaultConcurrency)}
        value={limits.concurrency}
        onCommit={(concurrency) => change({ concurrency })}
      />
      <NumberField
        label="Time limit in seconds"
        hint="For each call."
        notation={countUpTo(3600)}
        placeholder={String(defaultTimeoutMs / 1000)}
        value={limits.timeoutMs && limits.timeoutMs / 1000}
        onCommit={(seconds) => change({ timeoutMs: seconds && seconds * 1000 })}
      />
    </div>
  );
}
