import { useEffect, type ReactNode } from 'react';
import { Link } from 'wouter';
import { HomeLink } from '../kit/HomeLink';
import { evalsPath, sheetPath } from '../routes';
import './evals.css';

interface EvalsFrameProps {
  readonly datasetId: string;
  readonly datasetName?: string;
  /** A page below the evals page. */
  readonly title?: string;
  readonly children: ReactNode;
}

export function EvalsFrame({
  datasetId,
  datasetName = '',
  title,
  children,
}: EvalsFrameProps): ReactNode {
  useEffect(() => {
    document.title = `${title ?? 'Evals'} · ${datasetName} · Goldsheet`;
  }, [title, datasetName]);
  return (
    <div className="sheet-page">
      <header className="title-bar trail row">
        <HomeLink />
        <Link href={sheetPath(datasetId)} className="breadcrumb truncate">
          {datasetName || 'Dataset'}
        </Link>
        {title && (
          <Link href={evalsPath(datasetId)} className="breadcrumb">
            Evals
          </Link>
        )}
        <h1 className="truncate">{title ?? 'Evals'}</h1>
      </header>
      {children}
    </div>
  );
}
