import type { ReactNode } from 'react';
import { ImportSummary } from '../files/ImportSummary';
import { Grid } from './grid/Grid';
import { SaveFailure } from './SaveFailure';
import { SheetDialogs } from './SheetDialogs';
import { StatusBar } from './StatusBar';
import { TitleBar } from './TitleBar';
import { Toolbar } from './Toolbar';
import { usePageShortcuts } from './use-page-shortcuts';
import './sheet.css';

export function SheetPage(): ReactNode {
  usePageShortcuts();
  return (
    <div className="sheet-page">
      <TitleBar />
      <Toolbar />
      <SaveFailure />
      <ImportSummary />
      <div className="sheet-panels">
        <main className="sheet-main">
          <Grid />
        </main>
      </div>
      <StatusBar />
      <SheetDialogs />
    </div>
  );
}
