import { Search } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { focusSheet } from '../../kit/focus';
import { useView, useWorkbench } from '../workbench-context';

export function SearchBox(): ReactNode {
  const workbench = useWorkbench();
  const search = useView((state) => state.query.search) ?? '';
  const [typed, setTyped] = useState<string>();
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  useEffect(() => () => clearTimeout(timer.current), []);
  const apply = (text: string): void => {
    clearTimeout(timer.current);
    setTyped(undefined);
    if (text !== search) workbench.setQuery({ search: text });
  };
  return (
    <label className="search-box row">
      <Search />
      <input
        type="search"
        aria-label="Search cases"
        placeholder="Search cases"
        data-search
        dir="auto"
        maxLength={500}
        value={typed ?? search}
        onChange={({ target: { value } }) => {
          setTyped(value);
          // Keys that were pressed during a long search then make one more, not one each.
          clearTimeout(timer.current);
          timer.current = setTimeout(() => apply(value));
        }}
        onKeyDown={(event) => {
          if (!['Enter', 'ArrowDown', 'Escape'].includes(event.key)) return;
          event.preventDefault();
          apply(event.key === 'Escape' ? '' : event.currentTarget.value);
          event.currentTarget.blur();
          focusSheet();
        }}
      />
    </label>
  );
}
