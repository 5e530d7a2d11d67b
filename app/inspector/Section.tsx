import type { ReactNode } from 'react';

interface SectionProps {
  readonly title: string;
  /** Flags and small controls, after the title. */
  readonly aside?: ReactNode;
  readonly className?: string;
  readonly children: ReactNode;
}

export function Section({ title, aside, className = '', children }: SectionProps): ReactNode {
  return (
    <div className={`inspector-section ${className}`} role="group" aria-label={title}>
      <div className="row">
        <h3 className="eyebrow spacer">{title}</h3>
        {aside}
      </div>
      {children}
    </div>
  );
}
