import type { Case } from '#core/dataset/model';
import { useState, type ReactNode } from 'react';
import { Button } from '../kit/Button';
import { OutputText } from './OutputText';
import { Section } from './Section';

export function OutputSection({ testCase }: { readonly testCase: Case }): ReactNode {
  const { id, output, outputOutdated } = testCase;
  const [isRaw, setRaw] = useState(false);
  const aside = output && (
    <>
      {outputOutdated && <span className="inspector-flag">Out of date</span>}
      <Button look="quiet" small aria-pressed={isRaw} onClick={() => setRaw(!isRaw)}>
        Raw
      </Button>
    </>
  );
  return (
    <Section title="Output" aside={aside}>
      {!output ? (
        <p className="muted">No output yet. Choose “Use as outputs” in a column’s menu.</p>
      ) : output.error !== undefined ? (
        <p className="inspector-output failed">No output was made: {output.error}</p>
      ) : (
        <OutputText key={id} text={output.text} isRaw={isRaw} />
      )}
      {output && outputOutdated && (
        <p className="muted">The case was edited after this output was made.</p>
      )}
    </Section>
  );
}
