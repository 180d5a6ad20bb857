// Reads what the backoffice's own elements list. Some keep their lists in private state and draw them only on demand.
export interface Shown {
  alias: string;
  weight?: unknown;
  /** The lists within it, under the names that the command gives them. */
  lists?: Lists;
}
export type Lists = Record<string, Shown[]>;

export interface Manifest {
  type: string;
  alias: string;
  weight?: unknown;
}
interface Controller {
  manifest: Manifest;
  component: Element;
}
export type Drawn = HTMLElement & {
  manifest?: Manifest;
  _items?: Controller[];
  _apiControllers?: Controller[];
  _sidebarApps?: Controller[];
  _dashboards?: Manifest[];
  _views?: Manifest[];
};

export const shown = ({ alias, weight }: Manifest, lists?: Lists): Shown => ({ alias, weight, lists });

/** The outermost elements that pass the test, through shadow roots. */
export function outermost(root: Element, test: (element: Drawn) => boolean): Drawn[] {
  const children = [...(root.shadowRoot?.children ?? []), ...root.children] as Drawn[];
  return children.flatMap((child) => (test(child) ? [child] : outermost(child, test)));
}

export const named = (root: Element, name: string): Drawn | undefined =>
  outermost(root, (element) => element.localName === name)[0];

export const drawn = (root: Element, type: string, within?: (element: Drawn) => Lists): Shown[] =>
  outermost(root, (element) => element.manifest?.type === type).map((x) => shown(x.manifest!, within?.(x)));

export const listed = (controllers: Controller[] = []): Shown[] => controllers.map(({ manifest }) => shown(manifest));

export function sectionContent(section: Drawn): Lists {
  const main = named(section, 'umb-section-main-views');
  return {
    dashboards: (main?._dashboards ?? []).map((manifest) => shown(manifest)),
    sectionViews: (main?._views ?? []).map((manifest) => shown(manifest)),
    sidebarApps: (section._sidebarApps ?? []).map((app) =>
      shown(app.manifest, { menuItems: drawn(app.component, 'menuItem') }),
    ),
  };
}
