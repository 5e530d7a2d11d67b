import { useState, type ReactNode } from 'react';
import { Button } from '../../kit/Button';
import { TextField } from '../../kit/fields';
import { plainForms } from '#core/model/plain-forms';
import { useFilter } from './use-filter';

/** Only its button draws, so that a sample under review is never replaced by a slip. */
export function SampleFields(): ReactNode {
  const [filter, setFilter] = useFilter({ by: 'sample' });
  const drawn = filter?.by === 'sample' ? filter : undefined;
  const [typed, setTyped] = useState(String(drawn?.size ?? 50));
  const [seed, setSeed] = useState(drawn?.seed ?? '1');
  const digits = plainForms(typed)
    .trim()
    .replace(/[,. ](?=\d{3}\b)/g, '');
  const size = /^\d{1,7}$/.test(digits) ? Number(digits) : 0;
  return (
    <form
      className="filter-sample row"
      aria-label="Random sample"
      onSubmit={(event) => {
        event.preventDefault();
        if (size > 0) setFilter({ size, seed: plainForms(seed).trim() });
      }}
    >
      <TextField
        label="Random sample"
        inputMode="numeric"
        value={typed}
        error={size > 0 ? undefined : 'Give a number of cases.'}
        onChange={setTyped}
      />
      <TextField label="Seed" value={seed} onChange={setSeed} />
      <Button type="submit" disabled={size === 0}>
        Draw
      </Button>
    </form>
  );
}
