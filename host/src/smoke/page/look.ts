// What a person would see on the page.
import type { Backoffice } from '../../browser/backoffice.ts';
import { firstShown } from '../../browser/editing/page/root.ts';
import { showsDeadEnd } from '../../browser/umbraco/dead-ends.ts';
import { descendants, isVisible, lineage, queryAll, visibleText } from '../../browser/umbraco/dom.ts';
import { toHref } from '../../browser/umbraco/hrefs.ts';
import type { Manifest } from '../../browser/umbraco/types.ts';
import type { Look, RawKey } from '../generated/types.ts';

const LOADERS =
  'umb-view-loader, uui-loader, uui-loader-bar, uui-loader-circle, [aria-busy=true], progress:indeterminate';
const WORDLESS_CONTENT = 'img, svg, canvas, iframe, video, object, embed, input, textarea, select, button';
/** Each draws its tabs and buttons around a view, so they say nothing of whether the view is there. */
const FRAMES = 'umb-section-main-views, umb-workspace, umb-workspace-editor';
const LABELS = ['label', 'aria-label', 'placeholder', 'title', 'headline'];

export function aliasOf(element: Element): string | undefined {
  const alias: unknown = (element as { manifest?: Manifest }).manifest?.alias;
  return typeof alias === 'string' ? alias : undefined;
}

const ownerOf = (element: Element): string | undefined => lineage(element).map(aliasOf).find(Boolean);

/** Those of these addresses that are pages of the backoffice. */
export function hrefsOf(addresses: unknown[]): string[] {
  const hrefs = addresses.flatMap((address) => {
    try {
      return typeof address === 'string' && address ? toHref(address) : [];
    } catch {
      return [];
    }
  });
  return [...new Set(hrefs)];
}

/** A whole text of the form `#area_key`, or a word that Umbraco was asked to translate and could not. */
function rawKeysOf(text: string, missedKeys: Set<string>): string[] {
  const whole = /^\s*(#[a-z]\w*_\w+)(\.\.\.|…)?\s*$/i.exec(text);
  return whole ? [whole[1]] : (text.match(/\b[a-z]\w*_\w+/gi) ?? []).filter((word) => missedKeys.has(word));
}

/** For tabs and options, which may be folded away. */
export const rawKeysOfLabels = (labelled: { alias: string; label: string }[], missedKeys: Set<string>): RawKey[] =>
  labelled.flatMap(({ alias, label }) => rawKeysOf(label, missedKeys).map((key) => ({ key, within: alias })));

export function rawKeysIn(root: Element, missedKeys: Set<string>, shows = isVisible): RawKey[] {
  return descendants(root).flatMap((element) => {
    const nodes = [...element.childNodes, ...(element.shadowRoot?.childNodes ?? [])];
    // A custom element takes a key as its label and translates it. What it then draws is its children's.
    const attributes = element.localName.includes('-') ? [] : LABELS.map((name) => element.getAttribute(name));
    const texts = [...nodes.map((node) => node instanceof Text && node.data), ...attributes];
    const keys = texts.flatMap((text) => (text && text.includes('_') ? rawKeysOf(text, missedKeys) : []));
    const isRead = keys.length > 0 && !element.matches('style, script, code, pre, textarea') && shows(element);
    return isRead ? keys.map((key) => ({ key, within: ownerOf(element) })) : [];
  });
}

export const mainOf = ({ element }: Backoffice): Element =>
  firstShown(element, 'umb-section-main') ?? firstShown(element, 'umb-backoffice-main') ?? element;

/** The part of the page that the innermost view is to fill. */
function viewIn(main: Element): Element[] {
  const frame = queryAll(main, FRAMES).filter(isVisible).at(-1);
  const slot = frame?.shadowRoot?.querySelector('umb-router-slot');
  if (slot) return [slot];
  return frame?.localName === 'umb-workspace-editor'
    ? [...frame.querySelectorAll(':scope > :not([slot])')]
    : [frame ?? main];
}

function takesRoom(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width > 0 && height > 0 && element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
}

/** A bar or a circle that shows how far something has come is a gauge. */
const isLoader = (element: Element & { progress?: number }): boolean =>
  element.matches(LOADERS) && !element.progress && [element, ...descendants(element)].some(takesRoom);

const isPicture = (element: Element): boolean =>
  (element.matches(WORDLESS_CONTENT) || getComputedStyle(element).backgroundImage !== 'none') && takesRoom(element);

export function stateOf(backoffice: Backoffice): Pick<Look, 'state' | 'loading'> {
  const main = mainOf(backoffice);
  if (showsDeadEnd(backoffice.element)) return { state: 'notFound' };
  const loader = descendants(main).find(isLoader);
  if (loader) {
    // Umbraco's own stands in for a view that has not come, inside whatever holds that view.
    const isStandIn = lineage(loader)
      .slice(0, 4)
      .some((each) => each.localName === 'umb-view-loader');
    return { state: 'loading', loading: isStandIn ? undefined : ownerOf(loader) };
  }
  const view = viewIn(main);
  const text = view.map((part) => visibleText(part)).join('');
  if (/^loading\W*$/i.test(text)) return { state: 'loading' };
  return { state: text || view.some((part) => [part, ...descendants(part)].some(isPicture)) ? 'drawn' : 'blank' };
}
