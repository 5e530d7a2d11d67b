import { Component, lazy, Suspense, type ReactNode } from 'react';

const Markdown = lazy(async () => ({ default: (await import('./Markdown')).Markdown }));

interface LazyMarkdownProps {
  readonly text: string;
  /** Shown while the renderer loads, and if it fails. */
  readonly plain: ReactNode;
}

/** Markdown can be nested deeper than its parser's stack goes. */
export class LazyMarkdown extends Component<LazyMarkdownProps> {
  override state = { hasFailed: false };

  static getDerivedStateFromError(): { hasFailed: boolean } {
    return { hasFailed: true };
  }

  override render(): ReactNode {
    const { text, plain } = this.props;
    return this.state.hasFailed ? (
      plain
    ) : (
      <Suspense fallback={plain}>
        <Markdown text={text} />
      </Suspense>
    );
  }
}
