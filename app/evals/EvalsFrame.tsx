import type { EvalLibrary } from '#workbench/runs/evals';
import { lazy, useEffect, type ReactNode } from 'react';
import { Link } from 'wouter';
import { Banner } from '../kit/Banner';
import { Guard } from '../kit/Guard';
import { HomeLink } from '../kit/HomeLink';
import { evalsPath, sheetPath } from '../routes';
import { TeamContext, useTeamOf } from './team';
import './evals.css';

const OverwrittenEdits = lazy(() => import('./OverwrittenEdits'));
const TeamStatus = lazy(() => import('./TeamStatus'));

interface EvalsFrameProps {
  readonly datasetId: string;
  readonly library?: EvalLibrary;
  /** A page below the evals page. */
  readonly title?: string;
  readonly children: ReactNode;
}

export function EvalsFrame({ datasetId, library, title, children }: EvalsFrameProps): ReactNode {
  const datasetName = library?.datasetName ?? '';
  const team = useTeamOf(datasetId, library);
  const trouble = team?.share?.stop?.message ?? team?.sync.unread;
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
        {team && (
          <Guard name="The team’s status">
            <TeamStatus team={team} />
          </Guard>
        )}
      </header>
      {trouble && (
        <Banner label="Evals may be out of date" isError>
          <strong>These evals may be out of date.</strong> {trouble}
        </Banner>
      )}
      {team?.share && (
        <Guard name="The overwritten edits">
          <OverwrittenEdits datasetId={datasetId} share={team.share} />
        </Guard>
      )}
      <TeamContext value={team}>{children}</TeamContext>
    </div>
  );
}
