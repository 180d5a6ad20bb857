import { UmbLocalizationController } from '@umbraco-cms/backoffice/localization-api';
import type { UmbLitElement } from '@umbraco-cms/backoffice/lit-element';
import type { Activity } from './activity/activity.ts';
import { Approvals } from './calls/approvals.ts';
import type { Flow } from './calls/flow.ts';
import { LongResult } from './calls/long-result.ts';
import { Undelivered } from './calls/undelivered.ts';
import type { Engine } from './engine.ts';
import type { Place } from './generated/engine.ts';
import { Person } from './person/person.ts';
import type { Problems } from './problems/problems.ts';
import { RecentWrites } from './search/recent-writes.ts';
import { CrossedLoads } from './umbraco/crossed-loads.ts';
import { contextAt } from './umbraco/dom.ts';
import { OWN_PREFIX } from './umbraco/dump.ts';
import { currentHref } from './umbraco/hrefs.ts';
import { Modals } from './umbraco/modals.ts';
import { sectionsAt } from './umbraco/sections.ts';
import type { Manifest, Registry } from './umbraco/types.ts';
import { entityTypeOf, itemIn, Workspaces } from './umbraco/workspaces.ts';

/** The running backoffice, as the tools see it. */
export class Backoffice {
  /** `<umb-backoffice>`. */
  readonly element: UmbLitElement;
  readonly registry: Registry;
  readonly activity: Activity;
  readonly engine: Engine;
  readonly problems: Problems;
  readonly modals = new Modals(this);
  readonly workspaces: Workspaces;
  readonly crossedLoads: CrossedLoads;
  readonly person: Person;
  readonly approvals = new Approvals(this);
  readonly undelivered = new Undelivered(this);
  readonly recentWrites = new RecentWrites();
  readonly longResult = new LongResult();
  /** The actions that tools have started and that are not over yet. */
  readonly flows = new Set<Flow>();

  readonly #localization: UmbLocalizationController;

  constructor(element: UmbLitElement, registry: Registry, activity: Activity, engine: Engine, problems: Problems) {
    this.element = element;
    this.registry = registry;
    this.activity = activity;
    this.engine = engine;
    this.problems = problems;
    this.#localization = new UmbLocalizationController(element);
    this.workspaces = new Workspaces(this);
    this.crossedLoads = new CrossedLoads(this);
    this.person = new Person(this.workspaces);
    activity.judge = (traffic) => engine.ask('roles', traffic);
  }

  get sections(): Manifest[] {
    return sectionsAt(this.element);
  }

  get sectionAliases(): string[] {
    return this.sections.map(({ alias }) => alias);
  }

  /** What the address says is open. */
  get location(): Place & { href: string } {
    const href = currentHref();
    return { href, ...this.engine.ask('locate', href) };
  }

  /** The open section, and the entity type of the workspace on top, as policy wants them. */
  get place(): Pick<Place, 'section' | 'entityType'> {
    const { section, entityType } = this.location;
    return { section, entityType: entityTypeOf(this.workspaces.top) ?? entityType };
  }

  /** The language that content is shown in. */
  get culture(): string | undefined {
    return contextAt<{ getAppCulture(): string | undefined }>(this.element, 'UmbAppLanguageContext')?.getAppCulture();
  }

  /** Replaces each `#area_key` with the user's term. */
  localize(text: string): string {
    return this.#localization.string(text);
  }

  labelOf({ meta, name, alias }: Manifest): string {
    return this.localize(meta?.label || name || alias).replace(/(\.\.\.|…)$/, '');
  }

  /** The agent has opened what is on top, or is being told of it, so that is what its next calls are for. */
  tellAgent(): void {
    this.engine.ask('tell', itemIn(this.workspaces.top) ?? null);
  }

  /** Registers an extension of the host's own, and gives the function that takes it out. */
  register(type: string, name: string, fields: object): () => void {
    this.registry.register({ type, alias: OWN_PREFIX + name, name: `Backoffice Navigator ${name}`, ...fields });
    return () => this.registry.unregister(OWN_PREFIX + name);
  }
}
