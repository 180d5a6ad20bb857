import { UmbContextBase } from '@umbraco-cms/backoffice/class-api';
import { UmbContextBoundary } from '@umbraco-cms/backoffice/context-api';
import type { UmbControllerHost } from '@umbraco-cms/backoffice/controller-api';
import { UmbExtensionsApiInitializer } from '@umbraco-cms/backoffice/extension-api';
import { UmbLitElement } from '@umbraco-cms/backoffice/lit-element';
import { UmbStringState } from '@umbraco-cms/backoffice/observable-api';
import type { Backoffice } from '../backoffice.ts';
import { descendants } from './dom.ts';
import type { Manifest } from './types.ts';

/** An element out of sight, where extensions find the contexts of a place that is not on screen. */
export class Stage extends UmbLitElement {
  /** Appends a new stage to `parent`. */
  static under(parent: Element): Stage {
    const stage = new Stage();
    stage.hidden = true;
    return parent.appendChild(stage);
  }

  /** A stage as in the sidebar of a section, or above all sections. Dismantle it when done. */
  static open({ element, registry }: Backoffice, section?: Manifest): Stage {
    const stage = Stage.under(element);
    stage.setAttribute('data-webmcp-ignore', '');
    // A view that joined the visible ones would take over the document's title and keyboard shortcuts.
    new UmbContextBoundary(stage, 'UmbViewContext');
    if (section) new UmbExtensionsApiInitializer(new SectionStandIn(stage, section), registry, 'sectionContext', []);
    return stage;
  }

  dismantle(): void {
    const parts = descendants(this).reverse() as Part[];
    this.remove();
    for (const part of [...parts, this]) destroy(part);
  }
}

type Part = Partial<UmbControllerHost> & { destroy?(): void };

/** Umbraco throws at a controller that does not take itself off its host, as its own search providers do not. */
function destroy(part: Part): void {
  try {
    part.destroy?.();
  } catch {
    for (const controller of part.getUmbControllers?.(() => true) ?? []) {
      destroy(controller);
      try {
        part.removeUmbController?.(controller);
      } catch {
        // It is off its host by now, which is all that matters.
      }
    }
  }
}

customElements.define('backoffice-navigator-stage', Stage);

/** Umbraco's own section context would also change the document's title. */
class SectionStandIn extends UmbContextBase {
  readonly manifest: Manifest;
  readonly alias;
  readonly pathname;
  readonly label;

  constructor(stage: Stage, section: Manifest) {
    super(stage, 'UmbSectionContext');
    this.manifest = section;
    this.alias = new UmbStringState(section.alias).asObservable();
    this.pathname = new UmbStringState(section.meta?.pathname).asObservable();
    this.label = new UmbStringState(section.meta?.label ?? section.name).asObservable();
  }

  getPathname(): string | undefined {
    return this.manifest.meta?.pathname;
  }
}
