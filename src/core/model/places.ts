import type { Assignment } from './change';
import { firstVariant, variantAssigned } from './variants';

/** Where a value is stored: in an item, or with no `kind` in the settings. An empty path is the item. */
interface Place {
  readonly kind?: 'column' | 'criterion' | 'case';
  readonly id?: string;
  readonly path: readonly string[];
}

export function placeInFirst(target: Assignment): Place {
  switch (target.to) {
    case 'setting':
      return { path: [target.field] };
    case 'variant':
    case 'question':
      return { path: [`${target.to}s`, target.id] };
    case 'column':
    case 'criterion':
    case 'case':
      return { kind: target.to, id: target.id, path: [] };
    case 'columnField':
      return { kind: 'column', id: target.id, path: [target.field] };
    case 'criterionField':
      return { kind: 'criterion', id: target.id, path: [target.field] };
    case 'caseField':
      return { kind: 'case', id: target.id, path: [target.field] };
    case 'cell':
      return { kind: 'case', id: target.id, path: ['cells', target.column] };
    case 'rating':
      return { kind: 'case', id: target.id, path: ['ratings', target.rater] };
    case 'answer':
      return { kind: 'case', id: target.id, path: [target.field, target.question, target.rater] };
  }
}

export function placeOf(target: Assignment): Place {
  const place = placeInFirst(target);
  const variant = target.variant && variantAssigned(target);
  if (!variant || variant === firstVariant) return place;
  return { ...place, path: ['others', variant, ...place.path] };
}
