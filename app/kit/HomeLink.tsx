import { Table2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';

export function HomeLink(): ReactNode {
  return (
    <Link href="/" className="breadcrumb row">
      <Table2 className="logo" />
      Datasets
    </Link>
  );
}
