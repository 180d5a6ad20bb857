// Written by `cargo xtask dist` from the Rust types.

/**
 * A landmark or control that one user gains or loses.
 */
export type AccessChange = {
  /**
   * The name of the context or of its user, or else its number.
   */
  user: string;
  /**
   * What changes for them.
   */
  effect: Effect;
  /**
   * The extension's alias.
   */
  alias: string;
  /**
   * Its type.
   */
  type: string;
  /**
   * Its label, in English.
   */
  label: string;
  /**
   * The entity types, workspaces, collections or sections where it happens. Empty where the context says.
   */
  places: Array<string>;
  /**
   * Why.
   */
  reasons: Array<Reason>;
};

/**
 * What a [`Change`] is about.
 */
export type Aspect =
  | 'extension'
  | 'url'
  | 'tool'
  | 'permission'
  | 'condition'
  | 'place'
  | 'overwrite'
  | 'risk'
  | 'appearance'
  | 'data'
  | 'import';

export type BlockEntry = {
  hasSettings?: Fact<boolean>;
  isExposed?: Fact<boolean>;
  isReadOnly?: Fact<boolean>;
  showContentEdit?: Fact<boolean>;
};

export type BlockWorkspace = { hasSettings?: Fact<boolean>; isExposed?: Fact<boolean>; isReadOnly?: Fact<boolean> };

/**
 * The tools, landmarks, controls and URLs of some packages. The same manifests always give the same catalog.
 */
export type Catalog = {
  /**
   * The version of this format.
   */
  formatVersion: number;
  /**
   * The major version of Umbraco that it was made for.
   */
  umbraco?: number;
  /**
   * How much it records. A catalog of revision 1 has no calls, settings or import names.
   */
  revision: number;
  /**
   * The call that reaches each landmark and runs each control.
   */
  calls: Array<CatalogCall>;
  /**
   * Places to go, by type and then alias.
   */
  landmarks: Array<CatalogEntry>;
  /**
   * Things to do, by type and then alias.
   */
  controls: Array<CatalogEntry>;
  /**
   * The URL patterns of workspaces, by entity type.
   */
  paths: Array<WorkspacePaths>;
  /**
   * What the packages do to extensions that the catalog does not list.
   */
  changes?: Array<CatalogChange>;
  /**
   * The other extensions that stored data or another package can name, by type and then alias.
   */
  others?: Array<CatalogAlias>;
  /**
   * The module names that the packages' import maps offer to other packages.
   */
  importNames?: Array<string>;
  /**
   * The stable tools, then those that toolsets declare.
   */
  tools: Array<Tool>;
  /**
   * The tools that the packages give to Umbraco.AI's Copilot, by alias.
   */
  copilotTools?: Array<CopilotTool>;
};

/**
 * An extension that is neither a landmark nor a control.
 */
export type CatalogAlias = {
  /**
   * Its alias.
   */
  alias: string;
  /**
   * Its type.
   */
  type: string;
  /**
   * Whether Umbraco itself registers it.
   */
  core?: boolean;
  /**
   * The verbs that a permission grants.
   */
  verbs?: Array<string>;
  /**
   * The schema under which a property editor UI stores its values.
   */
  schema?: string;
  /**
   * The property editor UI that a schema starts with.
   */
  defaultEditor?: string;
  /**
   * What a data type stores for a property editor UI or schema, by alias.
   */
  settings?: Array<CatalogSetting>;
  /**
   * Whether the browser cannot load its code.
   */
  notLoaded?: boolean;
  /**
   * JSON pointers to the parts of a property editor's manifest that could not be read.
   */
  unread?: Array<string>;
};

/**
 * How an agent or a test reaches one landmark, or runs one control, at one of its places.
 */
export type CatalogCall = {
  /**
   * The extension's alias.
   */
  alias: string;
  /**
   * Its label, in English.
   */
  label: string;
  /**
   * What the call can do.
   */
  risk: Risk;
  /**
   * The call that must come first, to open the workspace or collection.
   */
  after?: ToolCall;
  /**
   * The tool's name.
   */
  tool: string;
  /**
   * Its input.
   */
  input: Record<string, unknown>;
};

/**
 * A package's change to another's extension.
 */
export type CatalogChange = {
  /**
   * The extension that is changed.
   */
  alias: string;
  /**
   * `exclude`, `unregister` or `appendCondition`.
   */
  change: string;
  /**
   * The config that is appended.
   */
  condition?: JsonValue;
};

/**
 * One landmark or control, merged with its kind.
 */
export type CatalogEntry = {
  /**
   * Its alias.
   */
  alias: string;
  /**
   * Its type.
   */
  type: string;
  /**
   * Whether Umbraco itself registers it.
   */
  core?: boolean;
  /**
   * Its kind.
   */
  kind?: string;
  /**
   * Its label, in English.
   */
  label: string;
  /**
   * Its weight, unless that is 0.
   */
  weight?: number;
  /**
   * What running a control can do.
   */
  risk?: Risk;
  /**
   * Where a landmark links to, in each section that shows it.
   */
  hrefs?: Array<string>;
  /**
   * The menu that a sidebar app shows, or the tree that a menu item does.
   */
  shows?: string;
  /**
   * The configs of its conditions.
   */
  conditions?: Array<JsonValue>;
  /**
   * The aliases that it overwrites.
   */
  overwrites?: Array<string>;
  /**
   * What it needs in order to render and does not have, so that it never shows.
   */
  lacks?: string;
  /**
   * Whether Umbraco's filter throws on it, and so shows no extension of its type.
   */
  breaksList?: boolean;
  /**
   * Whether the browser cannot load its code, so that it never shows.
   */
  notLoaded?: boolean;
  /**
   * JSON pointers to the parts of its manifest that could not be read.
   */
  unread?: Array<string>;
  /**
   * The sections that show a landmark, or those where a control's entity types live.
   */
  sections?: Array<string>;
  /**
   * The entity types that it is for.
   */
  entityTypes?: Array<string>;
  /**
   * The menus that list it.
   */
  menus?: Array<string>;
  /**
   * The workspaces that it is confined to.
   */
  workspaces?: Array<string>;
  /**
   * The workspace actions whose split button lists it.
   */
  workspaceActions?: Array<string>;
  /**
   * The collections that it is confined to.
   */
  collections?: Array<string>;
};

/**
 * One setting of a property editor.
 */
export type CatalogSetting = {
  /**
   * The key under which a data type stores it.
   */
  alias: string;
  /**
   * The property editor UI that edits it.
   */
  editor?: string;
  /**
   * Its value in a new data type.
   */
  default?: JsonValue;
};

/**
 * One reason why an extension is hidden.
 */
export type Cause = {
  /**
   * What kind of reason it is.
   */
  kind: CauseKind;
  /**
   * The alias of the condition, or of the extension, that is responsible.
   */
  by: string | null;
  /**
   * The container that it hides, if it hides the extension only through that.
   */
  within: string | null;
  /**
   * Where the responsible code is written.
   */
  origin: Origin;
  /**
   * The changes to the context that remove this cause. Empty if only a change to a package would.
   */
  changes: Array<FactChange>;
  /**
   * The cause, in words.
   */
  message: string;
  /**
   * What would remove it, in words.
   */
  remedy: string;
};

/**
 * The kinds of thing that hide an extension.
 */
export type CauseKind =
  | 'failed-condition'
  | 'unregistered-condition'
  | 'malformed-conditions'
  | 'overwritten'
  | 'outweighed'
  | 'other-entity-type'
  | 'section-not-allowed'
  | 'unreachable'
  | 'nothing-to-render'
  | 'filter-throws'
  | 'duplicate-alias'
  | 'excluded'
  | 'unregistered'
  | 'not-loaded';

/**
 * One difference between two sides.
 */
export type Change = {
  /**
   * The extension that is affected. For a name in an import map, that name.
   */
  alias: string;
  /**
   * Its label in English, if it is a landmark or a control.
   */
  label?: string;
  /**
   * Whether something that worked before no longer does, for someone.
   */
  breaking: boolean;
  /**
   * Set where users were given, and it changes nothing that any of them can get to, on either side.
   */
  outOfReach?: boolean;
  /**
   * What happened.
   */
  change: ChangeKind;
  /**
   * What it happened to.
   */
  aspect: Aspect;
  /**
   * The change, in words.
   */
  message: string;
  /**
   * The value before.
   */
  old?: JsonValue;
  /**
   * The value after.
   */
  new?: JsonValue;
  /**
   * Where it is written: on the new side, or on the old for what is gone. A saved catalog does not say.
   */
  origin?: Origin;
};

/**
 * What happened to the subject of a [`Change`].
 */
export type ChangeKind = 'removed' | 'changed' | 'added';

export type Collection = { alias?: Fact<string>; hasItems?: Fact<boolean> };

/**
 * One of an extension's conditions, and what it found.
 */
export type ConditionReport = {
  /**
   * The condition's alias.
   */
  alias: string;
  /**
   * Its entry in `conditions`.
   */
  config: JsonValue;
  /**
   * Where the entry is written: in the manifest, its kind, or the call that appended it.
   */
  origin: Origin;
  /**
   * Whether it passes, if that can be told.
   */
  passes: boolean | null;
  /**
   * The facts that it looked at.
   */
  findings: Array<Finding>;
  /**
   * Why no fact decides it.
   */
  note?: string;
};

/**
 * Who is looking, and at what. Make one with [`Context::builder`], or from JSON with [`str::parse`] or [`TryFrom`].
 *
 * A missing key is not known, so conditions that need it are undecided. `null` says that Umbraco provides no such
 * context at that place. The default context knows nothing.
 */
export type Context = {
  name?: Fact<string>;
  user?: Fact<User>;
  server?: Fact<Server>;
  section?: Fact<string>;
  entity?: Fact<Entity>;
  workspace?: Fact<Workspace>;
  collection?: Fact<Collection>;
  tree?: Fact<string>;
  property?: Fact<Property>;
  blockEntry?: Fact<BlockEntry>;
  blockWorkspace?: Fact<BlockWorkspace>;
  dataPicker?: Fact<DataPicker>;
  inModal?: Fact<boolean>;
  isRoutable?: Fact<boolean>;
  conditions?: Fact<{ [key in string]: boolean }>;
};

/**
 * An action, a view or a toolset.
 */
export type Control = {
  /**
   * Its alias.
   */
  alias: string;
  /**
   * Its label, in English.
   */
  label: string;
  /**
   * Whether it shows.
   */
  verdict: Verdict;
  /**
   * The facts that an undecided verdict lacks. `[code]` stands for what only running a package would tell.
   */
  needs?: Array<string>;
  /**
   * What running it can do. A toolset has none.
   */
  risk?: Risk;
  /**
   * The items under a workspace action's split button.
   */
  menuItems?: Array<Control>;
};

/**
 * The controls of one context, each list in display order.
 */
export type Controls = {
  /**
   * The entity's "…" menu.
   */
  entityActions: Array<Control>;
  /**
   * What can be created under the entity.
   */
  createOptions: Array<Control>;
  /**
   * The buttons in the workspace's footer.
   */
  workspaceActions: Array<Control>;
  /**
   * The workspace's tabs.
   */
  workspaceViews: Array<Control>;
  /**
   * The buttons above the collection.
   */
  collectionActions: Array<Control>;
  /**
   * The buttons for a selection in the collection.
   */
  bulkActions: Array<Control>;
  /**
   * Packages' WebMCP toolsets.
   */
  toolsets: Array<Control>;
};

/**
 * One `uaiAgentFrontendTool` manifest. Only Copilot can call it.
 */
export type CopilotTool = {
  /**
   * Its `meta.toolName`.
   */
  name: string;
  /**
   * The alias of its manifest.
   */
  alias: string;
  /**
   * What it does.
   */
  description: string;
  /**
   * The JSON Schema of its input.
   */
  parameters: unknown;
  /**
   * The scope by which an agent can be allowed it.
   */
  scope?: string;
  /**
   * Whether it says that it is destructive.
   */
  isDestructive: boolean;
};

export type CurrentUserSettings = { allowChangePassword?: Fact<boolean>; allowTwoFactor?: Fact<boolean> };

export type DataPicker = { supportsTextFilter?: Fact<boolean> };

/**
 * A workspace to link to. With neither a unique nor `create`, it is the entity type's root.
 */
export type Destination = {
  entityType: string;
  unique?: string | null;
  create?: boolean;
  params?: { [key in string]: string };
  variant?: string | null;
  view?: string | null;
  section?: string | null;
};

/**
 * A message about the input, with its position.
 */
export type Diagnostic = {
  /**
   * A stable kebab-case name for this kind of message.
   */
  rule: string;
  /**
   * How much it matters.
   */
  severity: Severity;
  /**
   * The cause and, where there is one, the remedy.
   */
  message: string;
  /**
   * The input's extension at fault.
   */
  alias?: string;
  /**
   * A relative path with forward slashes.
   */
  file?: string;
  /**
   * Counted from 1.
   */
  line?: number;
  /**
   * Counted from 1, in characters.
   */
  column?: number;
};

/**
 * The differences between two sides.
 */
export type Diff = {
  /**
   * The old side, in words.
   */
  old: string;
  /**
   * The new side, in words.
   */
  new: string;
  /**
   * The verdict: whether a change is breaking, or a user loses something or may.
   */
  breaking: boolean;
  /**
   * Every change, the breaking ones first.
   */
  changes: Array<Change>;
  /**
   * What each context gains and loses.
   */
  access?: Array<AccessChange>;
  /**
   * What was left out of the comparison, or may be missing from it.
   */
  notes?: Array<string>;
};

/**
 * A call that changes an extension which the caller need not own.
 */
export type Edit = {
  /**
   * The extension that it names.
   */
  alias: string;
  /**
   * Where the call is written.
   */
  origin: Origin;
} & (
  | { change: 'exclude' }
  | { change: 'unregister' }
  | {
      change: 'appendCondition';
      /**
       * The condition's config.
       */
      condition: JsonValue;
      /**
       * Whether a part of the config could not be read.
       */
      unread?: boolean;
    }
);

/**
 * How a user's access to an extension changes.
 */
export type Effect = 'loses' | 'mayLose' | 'gains' | 'mayGain';

export type Entity = {
  entityType?: Fact<string>;
  /**
   * Null is a root here, not a missing context.
   */
  unique?: Fact<string>;
  isTrashed?: Fact<boolean>;
  hasChildren?: Fact<boolean>;
  ancestors?: Fact<Array<string | null>>;
  treeItemHasChildren?: Fact<boolean>;
  userWorkspace?: Fact<UserWorkspace>;
  isDeletable?: Fact<boolean>;
  contentTypeUnique?: Fact<string>;
};

/**
 * What a condition wants of one fact.
 */
export type Expected =
  | 'provided'
  | { is: JsonValue }
  | { isNot: JsonValue }
  | { isIgnoringCase: string }
  | { oneOf: Array<JsonValue> }
  | { partOf: string }
  | { hasAll: Array<string> }
  | { hasAny: Array<string> }
  | { hasNone: Array<string> }
  | 'hasSeveral';

/**
 * Why an extension shows, or does not.
 */
export type Explanation = {
  /**
   * Its alias.
   */
  alias: string;
  /**
   * Whether it shows.
   */
  verdict: Verdict;
  /**
   * Its type.
   */
  type: string;
  /**
   * Its label, in English.
   */
  label: string;
  /**
   * Where it is written.
   */
  origin: Origin;
  /**
   * Its weight. The heaviest comes first.
   */
  weight: number;
  /**
   * Where it can appear at all.
   */
  appears: Reach;
  /**
   * Where the context names no place: the verdict in each of the extension's own sections, entity types, workspaces
   * or collections. The rest of the explanation is of the first, where it comes nearest to showing.
   */
  places?: { [key in string]: Verdict };
  /**
   * Its own conditions.
   */
  conditions: Array<ConditionReport>;
  /**
   * What it is reached through and drawn inside, outermost first.
   */
  within: Array<Related>;
  /**
   * The nearest extensions that come before it in its list, in display order.
   */
  after: Array<Related>;
  /**
   * The extensions that name it in `overwrites`.
   */
  overwrittenBy: Array<Related>;
  /**
   * Other manifests with its alias, which Umbraco dropped.
   */
  duplicates: Array<Related>;
  /**
   * Everything that hides it.
   */
  causes: Array<Cause>;
  /**
   * The facts that an undecided verdict lacks. `[code]` stands for what only running a package would tell.
   */
  needs: Array<string>;
  /**
   * The verdict and its reasons in a sentence or two.
   */
  summary: string;
};

/**
 * One key of a context. JSON tells three states apart: missing, null and given.
 */
export type Fact<T> = null | T;

/**
 * A change to one fact of a context. `fact` is a path such as `entity.isTrashed` or `user.permissions.2.verbs`.
 */
export type FactChange =
  | {
      change: 'set';
      /**
       * The fact.
       */
      fact: string;
      /**
       * Its new value.
       */
      value: JsonValue;
    }
  | {
      change: 'add';
      /**
       * The list.
       */
      fact: string;
      /**
       * What it gains.
       */
      values: Array<JsonValue>;
    }
  | {
      change: 'remove';
      /**
       * The list.
       */
      fact: string;
      /**
       * What it loses.
       */
      values: Array<JsonValue>;
    };

/**
 * One fact that a condition looked at.
 */
export type Finding = {
  /**
   * Its path in a context, such as `entity.isTrashed`.
   */
  fact: string;
  /**
   * What the condition wants of it.
   */
  expected: Expected;
  /**
   * Its value. Left out when the context does not say.
   */
  found?: JsonValue;
  /**
   * Whether that is enough, if it can be told.
   */
  passes: boolean | null;
  /**
   * The node or property type whose permission entry decided, or the start node that did.
   */
  decidedBy?: string;
};

/**
 * Facts that no manifest states, read from the code that manifests point at. What is absent is unknown.
 */
export type Hints = {
  /**
   * The `entityType` that `requestTreeRoot()` answers, by the alias of the repository.
   */
  treeRoots?: { [key in string]: string };
  /**
   * The routes that a workspace's code declares, by the alias of the workspace.
   */
  routes?: { [key in string]: Routes };
  /**
   * Exported workspace paths and `UmbPathPattern`s, each joined to its base, by the name of the export.
   */
  pathPatterns?: { [key in string]: string };
  /**
   * The aliases that each of core's bundles registers, and that go when the bundle is removed.
   */
  bundles?: { [key in string]: Array<string> };
  /**
   * The terms in the scripts of English `localization` manifests, as `area_key`, by the alias of the manifest.
   */
  terms?: { [key in string]: { [key in string]: string } };
  /**
   * The module names in the packages' import maps.
   */
  importNames?: Array<string>;
};

export type JsonValue = number | string | boolean | Array<JsonValue> | { [key in string]: JsonValue } | null;

/**
 * A place to go to.
 */
export type Landmark = {
  /**
   * Its alias.
   */
  alias: string;
  /**
   * Its label, in English.
   */
  label: string;
  /**
   * Whether it shows, which it cannot unless all that holds it does.
   */
  verdict: Verdict;
  /**
   * The facts that an undecided verdict lacks. `[code]` stands for what only running a package would tell.
   */
  needs?: Array<string>;
  /**
   * Where it links to, relative to the backoffice. None if it is no link, or if only its code knows.
   */
  href: string | null;
  /**
   * The entity type that a sidebar app or menu item stands for: for a tree, that of its root.
   */
  entityType?: string;
  /**
   * The tree that a menu item shows.
   */
  treeAlias?: string;
};

/**
 * The backoffice's sections, in display order.
 */
export type Landmarks = {
  /**
   * The sections.
   */
  sections: Array<Section>;
};

/**
 * What a URL points at. Whatever it does not name is None.
 */
export type Location = {
  /**
   * The alias of the section.
   */
  section: string | null;
  /**
   * The section's segment, even if no section has it.
   */
  sectionPathname: string | null;
  /**
   * The alias of the dashboard.
   */
  dashboard: string | null;
  /**
   * The alias of the section view.
   */
  sectionView: string | null;
  /**
   * The alias of the workspace.
   */
  workspace: string | null;
  /**
   * The workspace's entity type.
   */
  entityType: string | null;
  /**
   * The entity's unique, encoded as its tree gives it. A root and a new entity have none.
   */
  unique: string | null;
  /**
   * The path that a file's unique stands for.
   */
  file: string | null;
  /**
   * Whether it starts a new entity.
   */
  create: boolean;
  /**
   * The route's other parameters.
   */
  params: { [key in string]: string };
  /**
   * The variant, or two joined by `_&_` in split view.
   */
  variant: string | null;
  /**
   * The pathname of the workspace view.
   */
  view: string | null;
  /**
   * What follows all that is named here, such as a content tab or a routed modal.
   */
  rest: string | null;
  /**
   * Why the backoffice would not open it, each with what to use in its place.
   */
  problems?: Array<string>;
};

/**
 * What is registered, with what went wrong while reading it. As JSON it is a registry dump, and so a valid input.
 */
export type Manifests = {
  diagnostics: Array<Diagnostic>;
  /**
   * The version of this format.
   */
  formatVersion: number;
  /**
   * The Umbraco version that it was made with.
   */
  version?: string;
  /**
   * The kinds.
   */
  kinds: Array<{ type: string; alias: string; [field: string]: unknown }>;
  /**
   * The extensions, not merged with their kinds, and with appended conditions.
   */
  extensions: Array<{ type: string; alias: string; [field: string]: unknown }>;
  /**
   * Edits to extensions that the dump does not hold.
   */
  edits?: Array<Edit>;
  /**
   * Facts read from code.
   */
  hints: Hints;
  /**
   * Where each manifest comes from, by alias.
   */
  provenance?: { [key in string]: Provenance };
  /**
   * The site's user groups: the `items` of `GET /user-group`.
   */
  userGroups?: object[];
};

/**
 * Contexts against landmarks or controls.
 */
export type Matrix = {
  /**
   * The name of each context, or else its number.
   */
  columns: Array<string>;
  /**
   * The landmarks or controls, in display order.
   */
  rows: Array<MatrixRow>;
};

/**
 * One landmark or control, for every context.
 */
export type MatrixRow = {
  /**
   * A control's list, or the label of a landmark's section.
   */
  group: string;
  /**
   * Its alias.
   */
  alias: string;
  /**
   * Its label, in English.
   */
  label: string;
  /**
   * How many rows of its group it is drawn inside.
   */
  depth: number;
  /**
   * One for each column.
   */
  verdicts: Array<Verdict>;
};

/**
 * Where something was declared.
 */
export type Origin = {
  /**
   * The name of the package.
   */
  package: string;
  /**
   * A relative path with forward slashes, so that output is the same on any machine.
   */
  file?: string;
  /**
   * Counted from 1.
   */
  line?: number;
  /**
   * Counted from 1, in characters.
   */
  column?: number;
};

export type Outcome = 'does-not-load' | 'works-in-part' | 'not-seen' | 'works';

/**
 * How one package of a site fares on one release.
 */
export type PackageOutcome = {
  name: string;
  /**
   * The release that it was checked on.
   */
  umbraco: string;
  outcome: Outcome;
  reason?: string;
};

export type Property = { hasValue?: Fact<boolean>; isReadOnly?: Fact<boolean> };

/**
 * What is known about a manifest beyond its fields.
 */
export type Provenance = {
  /**
   * Where the manifest is written.
   */
  origin: Origin;
  /**
   * Where its conditions are written, by their index.
   */
  conditionOrigins?: { [key in number]: Origin };
  /**
   * JSON pointers to what could not be read. An unread field is left out of the manifest. A pointer to an array
   * or object that is there means that it may have more members (`""` is the manifest itself).
   */
  unread?: Array<string>;
  /**
   * Equal for manifests whose `conditions` is one and the same array: `appendConditions` pushes onto that array,
   * so it changes them all.
   */
  sharedConditions?: string;
};

/**
 * Where an extension can appear. An empty list means that nothing of that sort confines it.
 */
export type Reach = {
  /**
   * The sections that show a landmark, or those where a control's entity types live.
   */
  sections?: Array<string>;
  /**
   * The entity types that it is for.
   */
  entityTypes?: Array<string>;
  /**
   * The menus that list it.
   */
  menus?: Array<string>;
  /**
   * The workspaces that it is confined to.
   */
  workspaces?: Array<string>;
  /**
   * The workspace actions whose split button lists it.
   */
  workspaceActions?: Array<string>;
  /**
   * The collections that it is confined to.
   */
  collections?: Array<string>;
};

/**
 * One reason for an [`AccessChange`].
 */
export type Reason = {
  /**
   * The reason, in words.
   */
  message: string;
  /**
   * The code that is responsible: on the new side for a loss, and on the old for a gain or what is gone.
   */
  origin: Origin;
};

/**
 * Another extension that bears on this one.
 */
export type Related = {
  /**
   * Its alias.
   */
  alias: string;
  /**
   * Its type.
   */
  type: string;
  /**
   * Where it is written.
   */
  origin: Origin;
  /**
   * Its weight.
   */
  weight: number;
  /**
   * Whether it is in force here.
   */
  verdict: Verdict;
};

/**
 * What running a control or a tool can do. A manifest may state it in `meta.risk`.
 */
export type Risk = 'read' | 'write' | 'publish' | 'restorable' | 'permanent' | 'security' | 'unknown';

/**
 * The routes of one workspace.
 */
export type Routes = {
  /**
   * Patterns such as `edit/:unique`, relative to the workspace, in the order that the router tries them.
   */
  paths: Array<string>;
  /**
   * False when some route could not be read, so that there may be more.
   */
  complete: boolean;
};

/**
 * A section and what it holds, each list in display order.
 */
export type Section = {
  /**
   * Its dashboards. The first is where it opens.
   */
  dashboards: Array<Landmark>;
  /**
   * Its views.
   */
  sectionViews: Array<Landmark>;
  /**
   * Its sidebar.
   */
  sidebarApps: Array<SidebarApp>;
  /**
   * Its alias.
   */
  alias: string;
  /**
   * Its label, in English.
   */
  label: string;
  /**
   * Whether it shows, which it cannot unless all that holds it does.
   */
  verdict: Verdict;
  /**
   * The facts that an undecided verdict lacks. `[code]` stands for what only running a package would tell.
   */
  needs?: Array<string>;
  /**
   * Where it links to, relative to the backoffice. None if it is no link, or if only its code knows.
   */
  href: string | null;
  /**
   * The entity type that a sidebar app or menu item stands for: for a tree, that of its root.
   */
  entityType?: string;
  /**
   * The tree that a menu item shows.
   */
  treeAlias?: string;
};

export type Server = {
  runtimeMode?: Fact<string>;
  allowChangePassword?: Fact<boolean>;
  allowTwoFactor?: Fact<boolean>;
  languages?: Fact<Array<string>>;
  currentUser?: Fact<CurrentUserSettings>;
};

/**
 * How much a [`Diagnostic`] matters.
 */
export type Severity = 'error' | 'warning' | 'note';

/**
 * One block of a section's sidebar.
 */
export type SidebarApp = {
  /**
   * The items of its menu. An app that is not of a menu kind is opaque, and has none.
   */
  menuItems: Array<Landmark>;
  /**
   * Its alias.
   */
  alias: string;
  /**
   * Its label, in English.
   */
  label: string;
  /**
   * Whether it shows, which it cannot unless all that holds it does.
   */
  verdict: Verdict;
  /**
   * The facts that an undecided verdict lacks. `[code]` stands for what only running a package would tell.
   */
  needs?: Array<string>;
  /**
   * Where it links to, relative to the backoffice. None if it is no link, or if only its code knows.
   */
  href: string | null;
  /**
   * The entity type that a sidebar app or menu item stands for: for a tree, that of its root.
   */
  entityType?: string;
  /**
   * The tree that a menu item shows.
   */
  treeAlias?: string;
};

/**
 * A tool as a client sees it.
 */
export type Tool = {
  /**
   * Its name.
   */
  name: string;
  /**
   * What it does.
   */
  description: string;
  /**
   * The JSON Schema of its input.
   */
  inputSchema: object;
  /**
   * WebMCP's hints: `readOnlyHint`, `consequentialHint` and `untrustedContentHint`.
   */
  annotations: Record<string, boolean>;
  /**
   * The alias of the toolset that declares it. The stable tools have none.
   */
  toolset?: string;
  /**
   * The values that the catalogued packages add to each parameter.
   */
  accepts?: Record<string, string[]>;
};

/**
 * A tool and its input. In the input, `:name` stands for a value that only the site has, such as `:unique`.
 */
export type ToolCall = {
  /**
   * The tool's name.
   */
  tool: string;
  /**
   * Its input.
   */
  input: Record<string, unknown>;
};

/**
 * A user, written out or named by one of Umbraco's default groups. Every place in a sidebar shares it.
 */
export type User = string | object;

export type UserWorkspace = { unique?: Fact<string>; state?: Fact<string>; kind?: Fact<string> };

/**
 * Whether Umbraco shows an extension. The order runs from hidden to shown.
 */
export type Verdict = 'hidden' | 'undecided' | 'shown';

export type Workspace = {
  alias?: Fact<string>;
  entityType?: Fact<string>;
  isNew?: Fact<boolean>;
  isLoaded?: Fact<boolean>;
  hasCollection?: Fact<boolean>;
  hasProperties?: Fact<boolean>;
  contentTypeAliases?: Fact<Array<string>>;
  contentTypeUniques?: Fact<Array<string>>;
};

/**
 * The URL patterns of one entity type. `:sectionName` stands for a section that is not known.
 */
export type WorkspacePaths = {
  /**
   * The entity type.
   */
  entityType: string;
  /**
   * The alias of the workspace that opens it.
   */
  workspace: string;
  /**
   * The alias of its home section.
   */
  section: string | null;
  /**
   * The workspace itself.
   */
  root: string;
  /**
   * Opens one entity.
   */
  edit?: string;
  /**
   * Opens one variant of an entity.
   */
  variant?: string;
  /**
   * Each starts a new entity.
   */
  create?: Array<string>;
  /**
   * The workspace's other routes.
   */
  other?: Array<string>;
  /**
   * Opens a view, by the view's alias.
   */
  views?: { [key in string]: string };
  /**
   * False when the workspace may have routes that could not be read.
   */
  complete: boolean;
};

export type RuleName =
  | 'absent-context'
  | 'broken-link'
  | 'contradictory-conditions'
  | 'deprecated-import'
  | 'deprecated-type'
  | 'duplicate-alias'
  | 'entity-type-clash'
  | 'excluded-replacement'
  | 'filter-throws'
  | 'ignored-field'
  | 'ineffective-overwrite'
  | 'invalid-condition'
  | 'invalid-import-map'
  | 'invalid-pathname'
  | 'invalid-setting'
  | 'invalid-tool'
  | 'kind-clash'
  | 'loaded-twice'
  | 'missing-field'
  | 'missing-import'
  | 'missing-term'
  | 'missing-workspace'
  | 'misspelt-field'
  | 'no-fallback-culture'
  | 'nothing-to-render'
  | 'overwrite-cycle'
  | 'overwrite-loses-menu-items'
  | 'pathname-clash'
  | 'private-login-provider'
  | 'shared-conditions'
  | 'shows-everywhere'
  | 'stale-query'
  | 'undefined-element'
  | 'unknown-block-editor'
  | 'unknown-condition'
  | 'unknown-edit-target'
  | 'unknown-entity-type'
  | 'unknown-icon'
  | 'unknown-kind'
  | 'unknown-type'
  | 'unknown-verb'
  | 'unreachable'
  | 'unregister-for-exclude'
  | 'wrong-field-type'
  | 'duplicate-package'
  | 'empty-file'
  | 'external-script'
  | 'file-encoding'
  | 'invalid-dump'
  | 'invalid-glob'
  | 'invalid-json'
  | 'invalid-manifest'
  | 'invalid-package'
  | 'invalid-site'
  | 'invalid-umbraco'
  | 'limit-exceeded'
  | 'missing-export'
  | 'missing-file'
  | 'missing-script'
  | 'nearest-umbraco'
  | 'no-package'
  | 'nuget-packages-unseen'
  | 'package-not-served'
  | 'runtime-registration'
  | 'script-path-case'
  | 'script-throws'
  | 'stale-restore'
  | 'syntax-error'
  | 'unbuilt-script'
  | 'unknown-package'
  | 'unread-value'
  | 'unreadable-file'
  | 'unresolved-import';

export type RuleLevel = 'error' | 'warning' | 'note' | 'off';
