// From an alias to what a person would click.
import type { UmbLitElement } from '@umbraco-cms/backoffice/lit-element';
import { descendants, lineage } from '../../browser/umbraco/dom.ts';
import type { Manifest, Registry } from '../../browser/umbraco/types.ts';

type Drawn = Element & { manifest?: Manifest; href?: string; name?: string };

/** Umbraco's buttons and menu items wrap a native one, which is what Playwright can tell to be enabled. */
export function nativeControl(element: Element): Element | undefined {
  const inside = [element, ...descendants(element)].filter((each) => each.matches('a, button'));
  return inside.find(({ id }) => id !== 'caret-button');
}

/** Most controls are marked with their alias or hold their manifest. The others have only an address or a name. */
function drawsIt(root: UmbLitElement, { type, alias, name, meta }: Manifest): (element: Drawn) => boolean {
  const label = root.localize.string(meta?.label ?? name).replace(/(\.\.\.|…)$/, '');
  const isNamed = (text?: string | null): boolean => text?.replace(/(\.\.\.|…)$/, '') === label;
  switch (type) {
    case 'dashboard':
    case 'sectionView':
      return (element) =>
        element.matches('uui-tab') &&
        (meta?.pathname
          ? Boolean(element.href?.endsWith(`/${type === 'dashboard' ? type : 'view'}/${meta.pathname}`))
          : isNamed(element.getAttribute('label') ?? (element as { label?: string }).label));
    case 'entityCreateOptionAction':
      return (element) => element.matches('umb-ref-item, uui-ref-node') && isNamed(element.name);
    case 'section':
    case 'workspaceView':
      // The element that holds the manifest is the page itself.
      return (element) => Boolean(element.getAttribute('data-mark')?.endsWith(`-link:${alias}`));
    default:
      return (element) =>
        element.manifest?.alias === alias || Boolean(element.getAttribute('data-mark')?.endsWith(`:${alias}`));
  }
}

/** Those in an open menu if there are any, else those in a modal, else all that show. */
export function findControls(root: UmbLitElement, registry: Registry, alias: string): Element[] {
  const manifest = registry.getAllExtensions().find((each) => each.alias === alias) as Manifest | undefined;
  if (!manifest) return [];
  // Modals are drawn beside the backoffice, not in it.
  const drawn = descendants(document.body).filter(drawsIt(root, manifest));
  // Every row of a tree has a button for its first action, which is transparent until the row is hovered.
  const shown = [...new Set(drawn.flatMap((element) => nativeControl(element) ?? []))].filter((control) =>
    control.checkVisibility({ opacityProperty: true, visibilityProperty: true }),
  );
  const within = (selector: string): Element[] =>
    shown.filter((control) => lineage(control).some((above) => above.matches(selector)));
  return [within(':popover-open'), within('umb-backoffice-modal-container')].find(({ length }) => length > 0) ?? shown;
}
