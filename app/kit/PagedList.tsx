import { useState, type ReactNode } from 'react';
import { Button } from './Button';

export interface PagedListProps<Item> {
  readonly label: string;
  readonly items: readonly Item[];
  /** How many show at first, and how many more with each press. */
  readonly first?: number;
  readonly step?: number;
  /** Follows the list once all of it shows. */
  readonly end?: ReactNode;
  /** Gives an `li` with a key. */
  readonly children: (item: Item, index: number) => ReactNode;
}

export function PagedList<Item>(props: PagedListProps<Item>): ReactNode {
  const { label, items, first = 25, step = 25, end, children } = props;
  const [shown, setShown] = useState(first);
  return (
    <>
      <ul aria-label={label}>{items.slice(0, shown).map(children)}</ul>
      {items.length > shown ? (
        <Button small onClick={() => setShown(shown + step)}>
          Show more
        </Button>
      ) : (
        end
      )}
    </>
  );
}
