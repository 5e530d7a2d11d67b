import type { Case, Rating } from '#core/model/dataset';
import { isStale } from '#core/model/labels/ratings';
import type { ReactNode } from 'react';
import { ratingLabels } from '../sheet/filters/filter-labels';

interface RatingCardProps {
  readonly name: string;
  readonly rating: Rating;
  readonly testCase: Case;
  readonly children?: ReactNode;
}

export function RatingCard({ name, rating, testCase, children }: RatingCardProps): ReactNode {
  return (
    <div className="inspector-card">
      <div className="row">
        <strong className="truncate spacer">{name}</strong>
        {isStale(rating, testCase) && <span className="inspector-flag">Stale</span>}
        {rating.value && (
          <span className={`rated-${rating.value}`}>{ratingLabels[rating.value]}</span>
        )}
        {children}
      </div>
      <p className="verbatim muted" dir="auto">
        {rating.feedback}
      </p>
    </div>
  );
}
