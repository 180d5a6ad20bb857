// A random package, as the source of an entry point that the browser runs and the command reads.
import { randomConfig } from './conditions.ts';
import type { Dice } from './dice.ts';
import * as words from './words.ts';

interface Manifest {
  type: string;
  alias: string;
  [field: string]: unknown;
}

/** The code that the packages share. */
export const PARTS = `
import { UmbConditionBase } from '@umbraco-cms/backoffice/extension-registry';
import { UmbLitElement } from '@umbraco-cms/backoffice/lit-element';
export class api { async getHref() {} async execute() {} destroy() {} }
export class element extends UmbLitElement {}
customElements.define('acme-element', element);
export class Answered extends UmbConditionBase {
  constructor(host, args) {
    super(host, args);
    this.consumeContext('AcmeAnswers', (context) => (this.permitted = context?.answers[args.config.alias] === true));
  }
}`;

/** Becomes code in the script. */
const code = (source: string) => `<<${source}>>`;

/** A view with one condition and nothing else to hide it, which shows whether that condition passed. */
export const WITNESS = 'Witness.';

interface Shape {
  /** Core's kinds. */
  kinds: (string | undefined)[];
  aliases: string[];
  /** How often it has an element of its own. */
  element?: number;
  api?: number;
  fields?(dice: Dice): object;
}

const numbered = (name: string, length: number) => Array.from({ length }, (_, index) => `Acme.${name}.${index}`);
const WORKSPACE_ACTIONS = numbered('WorkspaceAction', 4);

/** A list of keys, or one in its place. Rarely none, as that breaks the whole list. */
const keys = (dice: Dice, all: string[]) =>
  dice.chance(0.008) ? dice.pick([undefined, null, {}]) : dice.chance(0.15) ? dice.pick(all) : dice.subset(all, 0.75);
const forEntityTypes = (dice: Dice) => ({ forEntityTypes: keys(dice, words.ENTITY_TYPES) });

const SHAPES: Record<string, Shape> = {
  entityAction: {
    kinds: ['default', 'default', 'delete', 'reloadTreeItemChildren'],
    aliases: numbered('EntityAction', 7),
    fields: forEntityTypes,
  },
  entityCreateOptionAction: { kinds: ['folder'], aliases: numbered('CreateOption', 3), fields: forEntityTypes },
  entityBulkAction: { kinds: ['default', 'delete'], aliases: numbered('BulkAction', 3), fields: forEntityTypes },
  collectionAction: { kinds: ['button'], aliases: numbered('CollectionAction', 3) },
  workspaceAction: { kinds: ['default', 'default'], aliases: WORKSPACE_ACTIONS },
  workspaceActionMenuItem: {
    kinds: ['default', 'default'],
    aliases: numbered('SplitItem', 4),
    fields: (dice) => ({ forWorkspaceActions: keys(dice, WORKSPACE_ACTIONS) }),
  },
  workspaceView: { kinds: ['collection'], aliases: numbered('WorkspaceView', 4) },
  section: { kinds: ['default'], aliases: words.SECTIONS, element: 0.03, api: 0 },
  dashboard: { kinds: [], aliases: numbered('Dashboard', 4) },
  sectionView: { kinds: [], aliases: numbered('SectionView', 2) },
  sectionSidebarApp: {
    kinds: ['menu', 'menu', 'menuWithEntityActions', 'menuWithEntityActions'],
    aliases: numbered('SidebarApp', 4),
    element: 0.05,
    fields: (dice) => ({
      meta: { menu: dice.pick(words.MENUS), entityType: dice.maybe(0.7, () => dice.pick(words.ENTITY_TYPES)) },
    }),
  },
  menu: { kinds: [undefined], aliases: words.MENUS, element: 0.03, api: 0 },
  menuItem: {
    kinds: [undefined, 'link', 'action'],
    aliases: numbered('MenuItem', 6),
    api: 0.2,
    fields: (dice) => ({ meta: { label: 'Item', menus: keys(dice, words.MENUS) } }),
  },
};

export const TYPES = Object.keys(SHAPES);

/** Conditions that often pass, so that much is shown. */
const LIKELY = ['SectionAlias', 'EntityIsNotTrashed', 'UserPermission.Fallback', 'CurrentUser.GroupId'];
const IN_SIDEBAR = ['Entity.Type', 'Entity.Unique', 'UserPermission.Document'];

class Author {
  constructor(
    private readonly dice: Dice,
    private readonly coreConditions: string[],
  ) {}

  condition(): unknown {
    const { dice } = this;
    if (dice.chance(0.03)) return dice.pick([{ alias: 'Acme.Condition.NoApi' }, { alias: 'Acme.Nothing' }, {}, 'text']);
    if (dice.chance(0.25)) return { alias: dice.pick(words.OWN_CONDITIONS) };
    const usual = `Umb.Condition.${dice.pick(dice.chance(0.7) ? LIKELY : IN_SIDEBAR)}`;
    return randomConfig(dice, dice.chance(0.6) ? usual : dice.pick(this.coreConditions));
  }

  /** What a manifest and a kind can both hold. */
  #common({ aliases, element = 0.2, api = 0.8 }: Shape): object {
    const { dice } = this;
    const target = () => dice.pick(dice.chance(0.9) ? aliases : WORKSPACE_ACTIONS);
    return {
      weight: dice.maybe(0.7, () => dice.pick([-5, 0, 1, 1.5, 10, 999, 1000, 1200, '20', '9', null])),
      overwrites: dice.maybe(0.2, () => (dice.chance() ? target() : dice.several(0, 2, target))),
      conditions: dice.maybe(0.45, () => dice.several(0, 2, () => this.condition())),
      api: dice.maybe(api, () => code('api')),
      ...dice.maybe(element, () =>
        dice.pick([
          { element: code('element') },
          { elementName: 'acme-element' },
          { js: code("() => import('./parts.js')") },
        ]),
      ),
    };
  }

  manifest(type: string, alias: string): Manifest {
    const [{ dice }, shape] = [this, SHAPES[type]];
    const kind = dice.chance(0.75) ? dice.pick(shape.kinds) : dice.pick([undefined, 'own', 'own', 'unheardOf']);
    const meta = { label: alias, pathname: alias.toLowerCase() };
    return { type, alias, name: alias, kind, meta, ...this.#common(shape), ...shape.fields?.(dice) };
  }

  kind(type: string): Manifest {
    const [{ dice }, shape] = [this, SHAPES[type]];
    const matchKind = (dice.chance(0.1) && dice.pick(shape.kinds)) || 'own';
    const manifest = { ...this.#common({ ...shape, element: 0.6 }), ...shape.fields?.(dice) };
    return { type: 'kind', alias: `Acme.Kind.${type}.${dice.pick([0, 1])}`, matchType: type, matchKind, manifest };
  }

  /** What some of core's conditions look for in the registry, and the package's own conditions. */
  surroundings(): Manifest[] {
    const { dice } = this;
    return [
      ...words.OWN_CONDITIONS.map((alias) => ({ type: 'condition', alias, api: code('Answered') })),
      { type: 'condition', alias: 'Acme.Condition.NoApi' },
      ...dice.subset([{ type: 'mfaLoginProvider', alias: 'Acme.Mfa', forProviderName: 'acme' }], 0.7),
      { type: 'authProvider', alias: 'Acme.Login', meta: { linking: { allowManualLinking: dice.chance() } } },
    ];
  }

  witnesses(): Manifest[] {
    return this.coreConditions.map((alias) => ({
      type: 'workspaceView',
      alias: WITNESS + alias,
      meta: {},
      conditions: [randomConfig(this.dice, alias)],
    }));
  }
}

export function randomPackage(dice: Dice, coreConditions: string[]): string {
  const author = new Author(dice, coreConditions);
  const call = (method: string, ...args: unknown[]) =>
    `  registry.${method}(${args.map((arg) => JSON.stringify(arg)).join(', ')});`;
  const anAlias = () => dice.pick(SHAPES[dice.pick(TYPES)].aliases);
  const again = () => {
    const type = dice.pick(TYPES);
    return author.manifest(type, dice.chance(0.9) ? dice.pick(SHAPES[type].aliases) : anAlias());
  };
  const edits = [
    () => call('register', again()),
    () => call('register', author.kind(dice.pick(TYPES))),
    () => call('registerMany', [again(), again(), author.kind(dice.pick(TYPES))]),
    () => call('exclude', anAlias()),
    () => call('unregister', anAlias()),
    () => call('unregister', dice.pick([`Acme.Kind.${dice.pick(TYPES)}.0`, ...words.OWN_CONDITIONS])),
    () => call('appendCondition', anAlias(), author.condition()),
    () => call('appendConditions', anAlias(), [author.condition(), author.condition()]),
  ];
  const someEdits = () => dice.several(1, 7, () => dice.pick(edits)());
  const manifests = TYPES.flatMap((type) => SHAPES[type].aliases.map((alias) => author.manifest(type, alias)));
  // `conditions` that is not a list. Appending to it would throw and end the script, so no edit names this alias.
  const malformed = {
    ...author.manifest('workspaceView', 'Acme.Malformed'),
    conditions: dice.pick([null, author.condition(), [null], false]),
  };
  const kinds = dice.subset(TYPES).map((type) => author.kind(type));
  return [
    "import { Answered, api, element } from './parts.js';",
    'export function onInit(host, registry) {',
    ...someEdits(),
    ...[...author.surroundings(), ...manifests, malformed, ...kinds].map((manifest) => call('register', manifest)),
    ...someEdits(),
    call('registerMany', author.witnesses()),
    '}',
  ]
    .join('\n')
    .replaceAll(/"<<(.*?)>>"/g, '$1');
}
