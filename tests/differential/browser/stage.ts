// Runs in the real backoffice. Mounts the UI's own elements, out of sight, under the contexts of each case.
import '@umbraco-cms/backoffice/collection';
import '@umbraco-cms/backoffice/workspace';
import {
  createExtensionApi,
  createExtensionElement,
  loadManifestApi,
  loadManifestElement,
  UmbExtensionsManifestInitializer,
} from '@umbraco-cms/backoffice/extension-api';
import { umbExtensionsRegistry as registry } from '@umbraco-cms/backoffice/extension-registry';
import { UmbLitElement } from '@umbraco-cms/backoffice/lit-element';
import type { UmbBasicState } from '@umbraco-cms/backoffice/observable-api';
import { UmbSectionContext } from '@umbraco-cms/backoffice/section';
import type { Place, Viewer } from '../random/contexts.ts';
import { drawn, listed, named, sectionContent, shown, type Drawn, type Lists, type Manifest } from './dom.ts';
import { isolate, providePlace, provideViewer, standIn, type Globals } from './provide.ts';

class Host extends UmbLitElement {}
customElements.define('differential-host', Host);

/** The registry's state, which it offers no way to put back. */
const states = registry as unknown as Record<'_extensions' | '_kinds', UmbBasicState<Manifest[]>>;

const mount = (parent: Element, name: string, properties = {}): Drawn =>
  parent.appendChild(Object.assign(document.createElement(name), properties));

function mountControls(parent: Element, place: Place, major: number): () => Lists {
  const host = parent.appendChild(new Host());
  providePlace(host, place);
  const entity = place.entity ? { entityType: place.entity.entityType, unique: place.entity.unique } : undefined;
  const actions = mount(host, 'umb-entity-action-list', major < 18 ? entity : {});
  const options = entity && mount(host, 'umb-entity-create-option-action-list-modal', { data: entity });
  const footer = mount(host, 'umb-workspace-footer');
  const collection = mount(host, 'umb-collection-action-bundle');
  const selection = mount(host, 'umb-collection-selection-actions', { _hasBulkActions: true, _selectionLength: 1 });
  // As the workspace editor does, without its router.
  let views: Manifest[] = [];
  new UmbExtensionsManifestInitializer(host, registry, 'workspaceView', null, (permitted) => {
    views = permitted.map((view) => view.manifest);
  });
  return () => ({
    entityActions: drawn(actions, 'entityAction'),
    createOptions: listed(options?._apiControllers),
    workspaceActions: drawn(footer, 'workspaceAction', (action) => ({ menuItems: listed(action._items) })),
    workspaceViews: views.map((view) => shown(view)),
    collectionActions: drawn(collection, 'collectionAction'),
    bulkActions: drawn(selection, 'entityBulkAction'),
  });
}

/** Opens every section at once, each as the app's router would. */
function mountLandmarks(parent: Element, globals: Globals): () => Lists {
  const host = parent.appendChild(new Host());
  standIn(host, 'UmbRouterContext');
  const opened = new Map<string, Drawn | undefined>();
  const open = async (manifest: UmbExtensionManifestMap['UmbSectionExtension']) => {
    opened.set(manifest.alias, undefined);
    const element = (await createExtensionElement(manifest, 'umb-section-default'))!;
    const api = await createExtensionApi(element as never, manifest as never, [], UmbSectionContext as never);
    for (const each of [element, api!]) Object.assign(each, { manifest });
    opened.set(manifest.alias, host.appendChild(element));
  };
  let sections: Manifest[] = [];
  host.observe(new globals.UmbBackofficeContext(host).allowedSections, (allowed: { manifest: never }[]) => {
    sections = allowed.map(({ manifest }) => manifest);
    for (const section of sections) if (!opened.has(section.alias)) void open(section as never);
  });
  return () => ({
    sections: sections.map((section) => shown(section, sectionContent(opened.get(section.alias) ?? new Host()))),
  });
}

export interface Core {
  kinds: Manifest[];
  extensions: Manifest[];
}

export class Stage {
  readonly #host = Object.assign(new Host(), { hidden: true });
  #globals!: Globals;
  #core!: Core;
  #readers: (() => Lists)[] = [];

  constructor(private readonly major: number) {}

  /** Takes over the app. Gives core's kinds and conditions: its other manifests would only slow each case down. */
  async takeOver(types: string[]): Promise<Core> {
    const backoffice = named(document.body, 'umb-backoffice')!;
    for (const part of ['header', 'main']) named(backoffice, `umb-backoffice-${part}`)!.remove();
    this.#globals = await isolate(backoffice.appendChild(this.#host));
    const extensions = states._extensions.getValue().filter(({ type }) => !types.includes(type));
    this.#core = { kinds: states._kinds.getValue(), extensions };
    const conditions = extensions.filter(({ type }) => type === 'condition');

    // Loading code takes a time that no frame count bounds.
    const kinds = this.#core.kinds as never as { matchType: string; manifest: { api?: string; element?: string } }[];
    const modal = registry.getByAlias('Umb.Modal.Entity.CreateOptionActionList');
    const code = [...kinds.filter((kind) => types.includes(kind.matchType)).map((kind) => kind.manifest), modal];
    for (const { api, element } of [...code, ...conditions] as (typeof kinds)[0]['manifest'][])
      await Promise.all([api && loadManifestApi(api), element && loadManifestElement(element)]);
    return JSON.parse(
      JSON.stringify({ kinds, extensions: conditions }, (_, value) => (typeof value === 'function' ? '[code]' : value)),
    );
  }

  /** Clears the last package away, and runs the entry point of the next. */
  async install(script: string): Promise<void> {
    this.#host.replaceChildren();
    this.#readers = [];
    await new Promise(requestAnimationFrame);
    states._kinds.setValue(this.#core.kinds);
    states._extensions.setValue(this.#core.extensions);
    const { onInit } = await import(script);
    onInit(this.#host, registry);
  }

  /** Mounts the landmarks of a viewer, and then the controls of each place. */
  async add(viewer: Viewer, places: Place[]): Promise<void> {
    const host = this.#host.appendChild(new Host());
    await provideViewer(host, this.#globals, viewer);
    this.#readers.push(
      mountLandmarks(host, this.#globals),
      ...places.map((place) => mountControls(host, place, this.major)),
    );
  }

  /** Initializers never say that they are done, so this waits until nothing has changed for some frames. */
  async read(quietFrames: number): Promise<Lists[]> {
    let last = '';
    for (let quiet = 0; quiet < quietFrames; quiet++) {
      await new Promise(requestAnimationFrame);
      const now = JSON.stringify(this.#readers.map((read) => read()));
      if (now !== last) [last, quiet] = [now, 0];
    }
    return JSON.parse(last);
  }
}
