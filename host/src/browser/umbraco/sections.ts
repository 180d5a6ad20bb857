import { contextAt } from './dom.ts';
import { current, type Manifest, type Subscribable } from './types.ts';

/** The sections that Umbraco gives the user, in display order. */
export function sectionsAt(element: Element): Manifest[] {
  const context = contextAt<{ allowedSections: Subscribable<{ manifest?: Manifest }[]> }>(
    element,
    'UmbBackofficeContext',
  );
  return (current(context?.allowedSections) ?? []).flatMap(({ manifest }) => manifest ?? []);
}
