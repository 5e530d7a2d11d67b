import { openWhenReadable } from '#workbench/links/served';
import { useEffect, type ReactNode } from 'react';
import { Link, Redirect } from 'wouter';
import { useTaskFor } from '../kit/use-task';
import { sheetPath, useFolderPath } from '../routes';
import './links.css';

/** Stands in for a suite's sheet until its dataset is found or made. */
export default function FolderPage(): ReactNode {
  const path = useFolderPath();
  const { result: id, progress: obstacle } = useTaskFor(path, openWhenReadable);
  useEffect(() => {
    document.title = `${path} · Goldsheet`;
  }, [path]);
  // Replaced, so that Back does not come here and go forward again.
  if (id !== undefined) return <Redirect to={sheetPath(id)} replace />;
  if (!obstacle) {
    return (
      <main className="page-message stack">
        <h1 className="folder-opening folder-path">Opening {path}…</h1>
        <progress aria-label="Reading the suite" />
        <Link href="/" replace className="button">
          Cancel
        </Link>
      </main>
    );
  }
  return (
    <main className="page-message stack">
      <h1 className="folder-path">Cannot open {path}</h1>
      <p role="alert" className="folder-problem">
        {obstacle.text}
      </p>
      <p className="muted">
        Nothing has been changed. The sheet opens by itself once{' '}
        {obstacle.isUnserved ? 'the suite is served' : 'this is mended'}.
      </p>
      <Link href="/" className="button">
        All datasets
      </Link>
    </main>
  );
}
