import type { ReactNode } from 'react';

interface TableHeadProps {
  readonly names: readonly string[];
  /** The unseen name of a column of controls before the others. One of actions always ends the row. */
  readonly before?: string;
}

export function TableHead({ names, before }: TableHeadProps): ReactNode {
  const unseen = (name: string): ReactNode => (
    <th>
      <span className="visually-hidden">{name}</span>
    </th>
  );
  return (
    <thead className="eyebrow">
      <tr>
        {before && unseen(before)}
        {names.map((name) => (
          <th key={name}>{name}</th>
        ))}
        {unseen('Actions')}
      </tr>
    </thead>
  );
}
