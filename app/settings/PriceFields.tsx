import type { Price } from '#core/model/models';
import type { ReactNode } from 'react';
import { amount } from '../kit/notations';
import { NumberField } from '../kit/NumberField';

interface PriceFieldsProps {
  readonly price: Price | undefined;
  readonly onChange: (price: Price | undefined) => void;
}

export function PriceFields({ price, onChange }: PriceFieldsProps): ReactNode {
  const change =
    (side: keyof Price) =>
    (cost = 0): void => {
      const next = { input: 0, output: 0, ...price, [side]: cost };
      onChange(next.input + next.output > 0 ? next : undefined);
    };
  return (
    <details className="price">
      <summary className="muted">
        {price
          ? `Price: ${price.input} in, ${price.output} out, per million tokens`
          : 'Price (optional)'}
      </summary>
      <div className="row">
        <NumberField
          label="Per million input tokens"
          notation={amount}
          value={price?.input}
          onCommit={change('input')}
        />
        <NumberField
          label="Per million output tokens"
          notation={amount}
          value={price?.output}
          onCommit={change('output')}
        />
      </div>
    </details>
  );
}
