import { titleOf } from '#core/model/names';
import { counted } from '#core/model/wording';
import type * as Actions from '#workbench/editing/find-replace';
import { shownColumns } from '#workbench/session/cursor';
import { notifyFailure } from '#workbench/session/notices';
import { X } from 'lucide-react';
import { useEffect, useMemo, useState, type ReactNode } from 'react';
import { Button, IconButton } from '../kit/Button';
import { onceForDoubleClick } from '../kit/double-click';
import { Checkbox } from '../kit/fields';
import { focusSheet } from '../kit/focus';
import { useSettledRevision, useView, useWorkbench } from './workbench-context';

const load = (): Promise<typeof Actions> => import('#workbench/editing/find-replace');

/** It is in the first bundle, so that what is typed right after Ctrl+H does not land in a cell. */
export function ReplaceBar(): ReactNode {
  const workbench = useWorkbench();
  const columns = useView((state) => state.columns);
  const shown = shownColumns(columns);
  const viewIds = useView((state) => state.viewIds);
  const [finding, setFinding] = useState({ text: '', matchCase: false, wholeCell: false });
  const [replacement, setReplacement] = useState('');
  const [chosen, setScope] = useState('');
  const scope = shown.some(({ id }) => id === chosen) ? chosen : '';
  const search = useMemo(
    () => ({
      ...finding,
      ids: viewIds,
      columns: scope ? [scope] : shownColumns(columns).map(({ id }) => id),
    }),
    [finding, viewIds, scope, columns],
  );
  const revision = useSettledRevision('draftRevision');
  const [count, setCount] = useState<number>();
  useEffect(() => {
    const superseded = new AbortController();
    const { signal } = superseded;
    load()
      .then((actions) => actions.count(workbench, search, signal))
      .then(
        (found) => signal.aborted || setCount(search.text ? found : undefined),
        (error: unknown) => signal.aborted || notifyFailure(error),
      );
    return () => superseded.abort();
  }, [workbench, search, revision]);

  const act = (action: 'findNext' | 'replaceAtCursor' | 'replaceAll'): void =>
    void load()
      .then((actions) => actions[action]({ workbench, search, replacement }))
      .catch(notifyFailure);
  const close = (): void => {
    focusSheet();
    workbench.set({ isReplacing: false });
  };
  return (
    <form
      className="replace-bar row"
      aria-label="Find and replace"
      onSubmit={(event) => {
        event.preventDefault();
        act('findNext');
      }}
      onKeyDown={({ key }) => key === 'Escape' && close()}
    >
      <input
        className="input"
        aria-label="Find"
        placeholder="Find"
        autoFocus
        data-find
        maxLength={2000}
        value={finding.text}
        onChange={({ target }) => setFinding({ ...finding, text: target.value })}
      />
      <input
        className="input"
        aria-label="Replace with"
        placeholder="Replace with"
        value={replacement}
        onChange={({ target }) => setReplacement(target.value)}
      />
      <select
        className="input"
        aria-label="Look in"
        value={scope}
        onChange={({ target }) => setScope(target.value)}
      >
        <option value="">All data columns</option>
        {shown.map((column) => (
          <option key={column.id} value={column.id}>
            {titleOf(column)}
          </option>
        ))}
      </select>
      <Checkbox
        label="Match case"
        checked={finding.matchCase}
        onChange={(matchCase) => setFinding({ ...finding, matchCase })}
      />
      <Checkbox
        label="Whole cell"
        checked={finding.wholeCell}
        onChange={(wholeCell) => setFinding({ ...finding, wholeCell })}
      />
      <Button type="submit">Find next</Button>
      <Button onClick={() => act('replaceAtCursor')}>Replace</Button>
      <Button onClick={onceForDoubleClick(() => act('replaceAll'))}>Replace all</Button>
      <span className="muted spacer" role="status">
        {count !== undefined && `${counted(count, 'cell')} in view`}
      </span>
      <IconButton icon={X} label="Close find and replace" onClick={close} />
    </form>
  );
}
