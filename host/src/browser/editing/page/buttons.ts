// The buttons of a page, and the extensions that draw them.
import { isOpaque, isPressable, named, type Button } from '../../umbraco/buttons.ts';
import { descendants, lineage } from '../../umbraco/dom.ts';
import type { Manifest } from '../../umbraco/types.ts';
import { labelAbove } from './fields.ts';

/**
 * An entity's menu draws its first action with nothing to tell which, so it is left to the tool that runs those. The
 * others act on a selection of text, show a password, or open the browser's own file dialog.
 */
const LEFT_OUT =
  'umb-entity-actions-bundle, umb-workspace-entity-action-menu, umb-tiptap-toolbar, uui-input-password, uui-file-dropzone';

export interface PageButton extends Button {
  /** The item, field or box that it is in. */
  within?: string;
}

const isLeaf = (element: Element): boolean =>
  element.matches(`button, uui-button, ${LEFT_OUT}`) || (isOpaque(element) && element.localName !== 'umb-property');

/** A card or a reference is pressed as a whole. The buttons that are put into it stand for themselves. */
const isInsideOfAnother = (element: Element): boolean => {
  const { host } = element.getRootNode() as Partial<ShadowRoot>;
  return host !== undefined && isPressable(host);
};

function surroundingsOf(element: Element): string | undefined {
  type Titled = Element & { name?: unknown; headline?: string } & Partial<
      Record<'item' | 'property' | 'group', { name?: string }>
    >;
  const above: Titled[] = lineage(element).slice(1);
  const item = above
    .map((each) => (isPressable(each) ? each.name : (each.item ?? each.property ?? each.group)?.name))
    .find(Boolean);
  const box = above.find(({ localName }) => localName === 'uui-box')?.headline;
  return (typeof item === 'string' ? item : (labelAbove(element) ?? box)) || undefined;
}

export function pageButtons(root: Element): PageButton[] {
  const elements = descendants(root, isLeaf).filter((each) => isPressable(each) && !isInsideOfAnother(each));
  return named(elements).map((button) => ({ ...button, within: surroundingsOf(button.element) }));
}

/** From the nearest outwards. */
export const extensionsAround = (element: Element): Manifest[] =>
  lineage(element).flatMap((each: Element & { manifest?: Manifest }) => (each.manifest?.alias ? each.manifest : []));
