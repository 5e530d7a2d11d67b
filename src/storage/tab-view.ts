import type { CaseId, ColumnId, VariantId } from '#core/model/dataset';
import type { Query } from '#core/view/view';

/** How a tab shows a dataset. It lasts as long as the tab, so two tabs can each have their own. */
interface TabView {
  readonly query: Query;
  /** Of the columns whose width nobody has set. */
  readonly fittedWidths: readonly (readonly [ColumnId, number])[];
  /** The case on show, while review mode is open. */
  readonly reviewed?: CaseId;
  /** Whose output review mode shows, or which preference it asks. */
  readonly focus?: VariantId;
  readonly preference?: string | false;
}

const keyFor = (dataset: string): string => `goldsheet.view-1.${dataset}`;

export function storeTabView(dataset: string, view: TabView): void {
  const text = JSON.stringify(view, (_, value: unknown) =>
    value instanceof Set ? [...(value as Set<string>)] : value,
  );
  try {
    sessionStorage.setItem(keyFor(dataset), text);
  } catch {
    // A filter that lists very many cases does not fit, and an older view must not stand in for it.
    eraseTabView(dataset);
  }
}

export function eraseTabView(dataset: string): void {
  sessionStorage.removeItem(keyFor(dataset));
}

export function readTabView(dataset: string): TabView | undefined {
  const text = sessionStorage.getItem(keyFor(dataset));
  if (text === null) return undefined;
  return JSON.parse(text, (key, value: unknown) =>
    key === 'ids' ? new Set(value as string[]) : value,
  ) as TabView;
}
