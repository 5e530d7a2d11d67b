import type { ReactNode } from 'react';

interface SuggestionsProps {
  /** An option's id is this followed by its index, for the field's `aria-activedescendant`. */
  readonly id: string;
  readonly label: string;
  readonly values: readonly string[];
  readonly chosen: number;
  readonly onPick: (value: string) => void;
}

/** A list under a text field, which keeps the focus and handles the keys. */
export function Suggestions({ id, label, values, chosen, onPick }: SuggestionsProps): ReactNode {
  return (
    <div
      id={id}
      role="listbox"
      aria-label={label}
      className="floating suggestions"
      data-own-pointer
    >
      {values.map((value, index) => (
        <div
          key={value}
          id={`${id}${index}`}
          role="option"
          className="menu-item"
          aria-selected={index === chosen}
          data-highlighted={index === chosen || undefined}
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => onPick(value)}
        >
          {value}
        </div>
      ))}
    </div>
  );
}
