import { watchLibrary, type ListedDataset } from '#workbench/session/datasets';
import { useEffect, useState, type ReactNode } from 'react';
import { Link } from 'wouter';
import { sheetPath } from '../routes';

/** Only the server knows which dataset a link is for, so all of its copies are offered. */
export function CopiesHere({ server }: { readonly server: string }): ReactNode {
  const [all, setAll] = useState<ListedDataset[]>();
  useEffect(() => watchLibrary(({ value }) => setAll(value)), []);
  const copies = (all ?? []).filter((it) => it.server === server && it.deletedAt === undefined);
  return (
    copies.length > 0 && (
      <nav className="stack" aria-label="In this browser">
        <p className="muted">If you have joined before, open the copy that this browser has:</p>
        {copies.map(({ id, name }) => (
          <Link key={id} href={sheetPath(id)} className="truncate" replace>
            <bdi>{name}</bdi>
          </Link>
        ))}
      </nav>
    )
  );
}
