// Written by `cargo xtask dist` from the Rust types.

/**
 * What the user may do with a property. The order runs from the least.
 */
export type Access = 'hidden' | 'read' | 'translate' | 'write';

export type Admitted = {
  input: Record<string, unknown>;
  confirmed: boolean;
  /**
   * Whether it changes anything, or moves what the person is looking at.
   */
  acts: boolean;
};

export type Aiming = {
  tool: string;
  input: Record<string, unknown>;
  open?: Item;
  /**
   * Whether the tool is a package's, and changes the workspace that it belongs to.
   */
  isWorkspaceTool: boolean;
};

export type Asking = {
  call: Undelivered;
  /**
   * Stands for all that the effect depends on: the item, its values, the selection and the open modal.
   */
  situation: string;
  /**
   * The entry of this call, if it was approved for something else and is running.
   */
  id?: number;
};

/**
 * One thing that a tool is about to do.
 */
export type Attempt = {
  tool: string;
  /**
   * The alias of the control that it runs.
   */
  action?: string;
  entityType?: string;
  /**
   * The alias of the section.
   */
  section?: string;
  /**
   * By default, that of the action, else of the tool.
   */
  risk?: Risk;
  /**
   * `confirm` if the caller has confirmed, and `ask` if the person has approved.
   */
  granted?: Array<Effect>;
};

export type Candidate = {
  /**
   * Null for a root.
   */
  unique: string | null;
  /**
   * From the top down to the item. Each step has its names in all cultures, the one that is shown first.
   */
  steps: Array<Array<string>>;
  isTrashed: boolean;
};

export type Candidates = { wanted: string; candidates: Array<Candidate> };

export type Change = 'setValues' | 'addBlock' | 'setBlock' | 'moveBlock' | 'removeBlock';

export type Check = { config: unknown; passes?: boolean };

export type Choice = {
  id: string;
  label: string;
  /**
   * Another name, such as a pathname. In a ranking, other words that describe it.
   */
  also?: string;
};

export type Choosing = {
  /**
   * What the choices are, such as `action`.
   */
  what: string;
  wanted: string;
  choices: Array<Choice>;
};

export type CollectionControl = { alias: string; entityType: string };

export type Conclusion = {
  completed: boolean;
  /**
   * What the server did, such as `trashed`.
   */
  outcome?: string;
  cancelled?: boolean;
  /**
   * Set when the server may or may not have done it.
   */
  uncertain?: boolean;
};

/**
 * What a call is about to do.
 */
export type Consequence = {
  /**
   * The label of the action.
   */
  action: string;
  /**
   * The names of the items that it is done to.
   */
  items: Array<string>;
  /**
   * The names of languages.
   */
  cultures: Array<string>;
  /**
   * The names of what is selected in the action's modal.
   */
  picked: Array<string>;
  changes: Array<FieldChange>;
  /**
   * The names of the first items below, and how many there are.
   */
  children: Array<string>;
  childCount: number;
  /**
   * The person's unsaved edits that would be lost.
   */
  loses: Array<string>;
  risk?: Risk;
};

/**
 * An item's values as one culture and segment sees them, with its structure.
 */
export type Content = {
  /**
   * The item's own type, then the element types that its blocks can have.
   */
  types: Array<ContentType>;
  /**
   * Of every variant, as the workspace holds them.
   */
  values: Array<unknown>;
  culture?: string;
  segment?: string;
  /**
   * A new block is exposed in these too.
   */
  mandatoryCultures: Array<string>;
  /**
   * A random GUID, which new keys are counted on from.
   */
  seed: string;
  /**
   * The items that the edit's values name, as the host has found them.
   */
  named?: Array<NamedItem>;
};

export type ContentAnswer = Record<string, unknown>;

export type ContentChange = { change: Change; content: Content; edit: Edit };

export type ContentReading = {
  reading: Reading;
  content: Content;
  /**
   * One property, in place of all.
   */
  alias?: string;
};

export type ContentType = {
  unique: string;
  alias: string;
  name: string;
  variesByCulture: boolean;
  variesBySegment: boolean;
  /**
   * With those of its compositions.
   */
  properties: Array<Property>;
  /**
   * The values that a new block of this type starts with.
   */
  presets: Array<unknown>;
};

export type Decided = {
  id: number;
  /**
   * As it is now.
   */
  situation: string;
};

/**
 * What a tool was given. Each edit reads the fields that it has a use for.
 */
export type Edit = {
  /**
   * The property of the item itself, however deep the block is.
   */
  alias?: string;
  /**
   * The block's key.
   */
  key?: string;
  /**
   * The alias, name or key of an element type.
   */
  blockType?: string;
  /**
   * By alias.
   */
  values?: Record<string, unknown>;
  /**
   * By alias.
   */
  settings?: Record<string, unknown>;
  /**
   * Among its siblings. The end by default.
   */
  index?: number;
  /**
   * The block to put it in. Empty for the top level.
   */
  parentKey?: string;
  /**
   * A grid area of the parent, or one of the parent's block properties.
   */
  area?: string;
};

/**
 * What to write.
 */
export type Edited = {
  /**
   * Whole entries of the item's `values`.
   */
  writes: Array<{ alias: string; culture: string | null; segment: string | null; value: unknown }>;
  /**
   * The key of the block that was added.
   */
  key?: string;
  /**
   * If there are any, there is nothing to write. Ask again with them in `named`.
   */
  unknown?: Array<NamedItem>;
};

/**
 * What policy does with a call. The order runs from the mildest.
 */
export type Effect = 'allow' | 'confirm' | 'ask' | 'deny';

export type EntityAddress = {
  entityType: string;
  unique?: string;
  /**
   * The alias of the section.
   */
  section: string;
};

/**
 * Why a call failed.
 */
export type ErrorCode =
  | 'off'
  | 'unknown-tool'
  | 'invalid-input'
  | 'not-found'
  | 'ambiguous'
  | 'hidden'
  | 'disabled'
  | 'denied'
  | 'modal-open'
  | 'outside-backoffice'
  | 'busy'
  | 'paused'
  | 'moved'
  | 'conflict'
  | 'not-stored'
  | 'uncertain'
  | 'validation-failed'
  | 'server-error'
  | 'session-expired'
  | 'timeout'
  | 'aborted'
  | 'failed';

/**
 * A request, and what the host has seen of its habits.
 */
export type Exchange = {
  method: string;
  path: string;
  /**
   * 0 if there was no answer. Left out while it is under way, and if the page gave it up.
   */
  status?: number;
  /**
   * The body of a refusal.
   */
  problem?: unknown;
  /**
   * Whether a listener for the whole page's clicks or keys sent it, as analytics do.
   */
  isOverheard: boolean;
  /**
   * Whether one like it was under way before the call began, as a long poll is.
   */
  wasUnderWay: boolean;
  /**
   * How often the page has lately sent one like it when nobody had done anything.
   */
  unprompted: number;
  /**
   * How often the very same has been sent before, while this work was waited for.
   */
  repeats: number;
};

/**
 * The result of a call that failed.
 */
export type Failure = {
  isError: true;
  /**
   * The kind of cause.
   */
  code: ErrorCode;
  /**
   * The cause, and the nearest valid values.
   */
  error: string;
  next?: NextCall;
};

export type FieldChange = {
  field: string;
  /**
   * As text.
   */
  value?: string;
};

export type Fit = {
  isMeant: boolean;
  /**
   * Whether the path goes on below it.
   */
  leadsOn: boolean;
};

/**
 * Where entities of one type are found.
 */
export type Home = {
  /**
   * The likeliest first.
   */
  trees: Array<TreeEntry>;
  /**
   * Whether one that is in none of these trees does not exist.
   */
  isOnlyInTrees: boolean;
  /**
   * Whether a menu item or sidebar app stands for the type, and has its "..." menu.
   */
  hasRootMenu: boolean;
  /**
   * Whether a package's tree item may link to a path of its own.
   */
  mayHaveOwnPath: boolean;
  section?: string;
  workspace?: string;
};

export type Inquiry = {
  alias: string;
  context: object;
  /**
   * Whether Umbraco shows it, where the host could ask.
   */
  isShown?: boolean;
  /**
   * What its conditions said when they were run.
   */
  conditions: Record<string, boolean>;
};

/**
 * What a workspace's button does with the open item.
 */
export type Intent = 'save' | 'publish' | 'saveFirst' | 'other';

/**
 * What a workspace holds.
 */
export type Item = {
  entityType: string;
  /**
   * Null for a root.
   */
  unique: string | null;
  name?: string;
  /**
   * The one on screen.
   */
  culture?: string;
};

/**
 * The fields that the save was to change, by what became of them.
 */
export type Kept = {
  stored: Array<string>;
  /**
   * Stored, with another value than was sent.
   */
  altered: Array<string>;
  /**
   * Ignored or emptied, wholly or in part.
   */
  dropped: Array<string>;
};

/**
 * A landmark that its section may show. Umbraco's own initializer says whether it does.
 */
export type Landmark = {
  alias: string;
  /**
   * The manifest's type.
   */
  type: string;
  /**
   * Not localized: only the backoffice has the user's terms.
   */
  label: string;
  /**
   * The alias of the section.
   */
  section: string;
  /**
   * The alias of the sidebar app that a menu item is in.
   */
  app?: string;
  href?: string;
  entityType?: string;
  treeAlias?: string;
};

export type Listed = {
  /**
   * Which offer it is.
   */
  index: number;
  /**
   * As it is registered.
   */
  tool: Tool;
  /**
   * Its signature and first sentence.
   */
  announcement: string;
  /**
   * False if it is past a limit of some client, so that only `umbraco_call_tool` and the page API reach it.
   */
  canRegister: boolean;
};

export type Listing = {
  skip: number;
  take: number;
  /**
   * Whether the user may be unable to read some rows. Then `skip` counts only those that they can read.
   */
  mayDropRows: boolean;
  /**
   * The answers to the reads that were asked for so far.
   */
  pages: Array<PageRead>;
};

export type Menu = {
  entityType: string;
  /**
   * The aliases of the actions and create options that are permitted so far.
   */
  permitted: Array<string>;
};

export type Merged = {
  /**
   * What each field that they changed becomes, where both edits can be kept.
   */
  kept: Record<string, unknown>;
  /**
   * The fields where they cannot.
   */
  clashes: Array<string>;
};

/**
 * An item that a value names.
 */
export type NamedItem = {
  entityType: string;
  name: string;
  /**
   * The picker's start node.
   */
  under?: string;
  /**
   * Once the host has found it.
   */
  unique?: string;
};

export type Namesakes = {
  /**
   * Such as `document`.
   */
  what: string;
  wanted: string;
  candidates: Array<Candidate>;
  /**
   * Whether nothing that could have the name was left unread.
   */
  isWhole: boolean;
  /**
   * Whether the type's uniques may be any text.
   */
  mayBeUnique: boolean;
};

export type Naming = {
  query: string;
  /**
   * The names of each item, one for each culture.
   */
  names: Array<Array<string>>;
};

/**
 * A call that is likely to help.
 */
export type NextCall = { tool: string; input: Record<string, unknown> };

export type Notification = { color: string; message: string };

/**
 * What the host saw between the start of a step and its end.
 */
export type Observation = {
  /**
   * The alias of the action that the step belongs to.
   */
  action?: string;
  isNavigation: boolean;
  traffic: Traffic;
  notifications: Array<Notification>;
  validation: Array<ValidationMessage>;
  /**
   * What the action rejected with, which may be no words at all.
   */
  thrown?: string;
  /**
   * An error that nobody caught, while no modal opened or closed.
   */
  uncaught?: string;
  /**
   * Whether the step pressed Cancel, or closed the modal.
   */
  isBackingOut: boolean;
  /**
   * Whether one of the step's modals was closed without being submitted.
   */
  wasDismissed: boolean;
  /**
   * Whether a modal that the step opened or worked in is still open.
   */
  isModalOpen: boolean;
  /**
   * Whether the top modal is one that the step opened.
   */
  hasOpenedModal: boolean;
};

/**
 * A tool that a toolset gives. Of several with one name, the first wins.
 */
export type Offer = {
  toolset: string;
  /**
   * Our own tools give only their name, since the engine has their definitions.
   */
  isOurs: boolean;
  declaration: unknown;
  /**
   * The `meta.risk` of the toolset's manifest.
   */
  risk?: unknown;
};

export type Offered = { tools: Array<Listed>; problems: Array<string> };

export type Overwriting = { stored: unknown; current: unknown; next: unknown };

export type PageRead = {
  /**
   * How many rows came.
   */
  count: number;
  total: number;
};

export type Paging =
  | { step: 'read'; skip: number; take: number }
  | { step: 'done'; from: number; to: number; total: number; next?: number };

/**
 * What an address points at.
 */
export type Place = { section?: string; entityType?: string; unique?: string; variant?: string; view?: string };

/**
 * The part of an `enable` entry that judges calls.
 */
export type Policy = { preset?: Preset; rules?: Array<Rule>; risks?: Record<string, Risk> };

/**
 * What decides when no rule matches.
 */
export type Preset = 'default' | 'read-only';

export type Property = {
  alias: string;
  name: string;
  /**
   * Such as `Umbraco.TextBox`.
   */
  editor: string;
  /**
   * The data type's settings, by alias.
   */
  config: Record<string, unknown>;
  /**
   * Only if the type that it is used in does too.
   */
  variesByCulture: boolean;
  variesBySegment: boolean;
  mandatory: boolean;
  access: Access;
};

export type Ranking = { query: string; choices: Array<Choice> };

export type Reading = 'properties' | 'shapes' | 'blocks';

export type Reason = {
  alias: string;
  verdict: Verdict;
  summary: string;
  conditions: Array<Check>;
  /**
   * Set when the engine's verdict is not Umbraco's.
   */
  disagreement?: string;
};

export type Recalled =
  | { state: 'new' }
  | { state: 'asking'; id: number }
  | { state: 'running'; id: number }
  | { state: 'ended'; outcome: Record<string, unknown> };

export type Repeat = {
  tool: string;
  /**
   * As JSON.
   */
  input: string;
};

export type Request = {
  name: string;
  /**
   * As JSON.
   */
  input: string;
};

export type Resolved = {
  id: number;
  /**
   * Left out if nothing was done, so that a repeat starts afresh.
   */
  outcome?: Record<string, unknown>;
};

/**
 * What running a control or a tool can do. A manifest may state it in `meta.risk`.
 */
export type Risk = 'read' | 'write' | 'publish' | 'restorable' | 'permanent' | 'security' | 'unknown';

export type Role = {
  wait: Wait;
  /**
   * Whether it is evidence of how the work went.
   */
  isOwn: boolean;
  isWrite: boolean;
};

/**
 * Matches a call when all of its fields do. Patterns take `*` and `?`, and ignore case.
 */
export type Rule = {
  tool?: string;
  action?: string;
  entityType?: string;
  section?: string;
  risk?: Risk;
  effect: Effect;
};

export type Ruling = {
  /**
   * What is still wanted, beyond what was granted.
   */
  effect: Effect;
  risk: Risk;
  reason: string;
  /**
   * Whether the action first opens a modal to ask where or how, so that its effect is not known yet.
   */
  asksFirst: boolean;
};

export type Saved = {
  /**
   * Before the save.
   */
  base: Record<string, unknown>;
  sent: Record<string, unknown>;
  stored: Record<string, unknown>;
};

export type Scope = {
  entityType?: string;
  /**
   * The aliases of the user's sections.
   */
  sections: Array<string>;
};

export type Seeking = { entityType: string; wanted: string };

/**
 * The live registry.
 */
export type Snapshot = {
  version?: string;
  /**
   * Kinds and extensions, unmerged.
   */
  manifests: Array<unknown>;
};

/**
 * Where the items of one type are listed, whatever sections the user has: a picker needs none.
 */
export type Sources = {
  /**
   * Whether the text is a unique by its form, so that nothing need be looked up.
   */
  isUnique: boolean;
  /**
   * Whether the type is one of core's whose uniques are GUIDs.
   */
  isKeyed: boolean;
  trees: Array<TreeEntry>;
  /**
   * The aliases of search providers.
   */
  searches: Array<string>;
  /**
   * The repository of a collection, for a type that is in no tree.
   */
  collection?: string;
};

/**
 * The work that requests are held against.
 */
export type Stake = {
  /**
   * Whether a package's code does it, whose requests can go anywhere.
   */
  isPackages: boolean;
  /**
   * Whether it is a step that may write. Otherwise the call only looks, or goes somewhere.
   */
  acts: boolean;
  entityType?: string;
  uniques: Array<string>;
};

export type Surroundings = {
  /**
   * The alias of the extension that draws it.
   */
  extension?: string;
  /**
   * The alias of the workspace that it is in.
   */
  workspace?: string;
  /**
   * Whether that workspace holds an item which a button of its own saves.
   */
  holdsDraft: boolean;
  entityType?: string;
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

export type Traffic = { stake: Stake; exchanges: Array<Exchange> };

export type TreeEntry = {
  alias: string;
  repository: string;
  /**
   * The first of the user's sections that has it in a menu.
   */
  section?: string;
  /**
   * For one of core's recycle bins, the name of its endpoints, such as `document`.
   */
  binOf?: string;
  isRecycleBin: boolean;
  isCore: boolean;
};

export type TreeQuestion = {
  alias: string;
  /**
   * Left out for a picker, which shows a tree whatever sections the user has.
   */
  sections?: Array<string>;
};

/**
 * The whole type after the edit.
 */
export type TypeEdited = Record<string, unknown>;

export type TypeEditing = {
  entityType: string;
  /**
   * As it is on screen.
   */
  own: unknown;
  /**
   * The types that it will be composed of, or inherits from.
   */
  composed: Array<unknown>;
  /**
   * The tool's input, with uniques for names. Beside each `name` is the `madeAlias` that Umbraco gives it.
   */
  edit: unknown;
  /**
   * The aliases that the server lets no property have.
   */
  reserved: Array<string>;
  /**
   * A random GUID, which new keys are counted on from.
   */
  seed: string;
};

export type Undelivered = {
  tool: string;
  input: Record<string, unknown>;
  /**
   * The open item that it is aimed at. The same input for another item is another call.
   */
  target?: string;
  /**
   * The existing item that it changes. Once another call has changed that too, this one may be meant anew.
   */
  about?: string;
};

export type ValidationMessage = { path: string; message: string };

/**
 * Whether Umbraco shows an extension. The order runs from hidden to shown.
 */
export type Verdict = 'hidden' | 'undecided' | 'shown';

export type Versions = {
  /**
   * As the workspace loaded it.
   */
  base: Record<string, unknown>;
  ours: Record<string, unknown>;
  /**
   * As the server holds it now.
   */
  theirs: Record<string, unknown>;
  /**
   * The same, with the defaults that a workspace fills in when it loads.
   */
  theirsLoaded: Record<string, unknown>;
};

export type Visit = {
  tool: string;
  href: string;
  /**
   * The aliases of the user's sections.
   */
  sections: Array<string>;
  /**
   * Whether a permitted action links here.
   */
  byAction: boolean;
};

export type Wait = 'fully' | 'briefly' | 'not';

export type Wording = { headline: string; changes: Array<string>; warnings: Array<string> };

export interface Questions {
  setPolicy: { question: Policy; answer: null };
  setRegistry: { question: Snapshot; answer: null };
  setTreeRoots: { question: { [key in string]: string }; answer: null };
  stableTools: { question: null; answer: Array<Tool> };
  offer: { question: Array<Offer>; answer: Offered };
  describe: { question: string; answer: Tool };
  admit: { question: Request; answer: Admitted };
  judge: { question: Attempt; answer: Ruling };
  visit: { question: Visit; answer: Array<Attempt> };
  creators: { question: string; answer: Array<Attempt> };
  buttonRisk: { question: Surroundings; answer: Risk };
  landmarks: { question: Array<string>; answer: Array<Landmark> };
  locate: { question: string; answer: Place };
  entityHref: { question: EntityAddress; answer: string };
  searchesFor: { question: Scope; answer: Array<string> };
  tree: { question: TreeQuestion; answer: TreeEntry };
  treesToProbe: { question: Scope; answer: Array<TreeEntry> };
  home: { question: Scope; answer: Home };
  page: { question: Listing; answer: Paging };
  choose: { question: Choosing; answer: number };
  rank: { question: Ranking; answer: Array<number> };
  matchNames: { question: Naming; answer: Array<number> };
  sources: { question: Seeking; answer: Sources };
  fitName: { question: Candidates; answer: Array<Fit> };
  chooseNamed: { question: Namesakes; answer: number | null };
  explain: { question: Inquiry; answer: Reason };
  mayPermitLater: { question: Menu; answer: boolean };
  aim: { question: Aiming; answer: boolean };
  tell: { question: Item | null; answer: null };
  recall: { question: Repeat; answer: Recalled };
  remember: { question: Undelivered; answer: number };
  askPerson: { question: Asking; answer: number };
  holds: { question: Decided; answer: boolean };
  approve: { question: Decided; answer: boolean };
  resolve: { question: Resolved; answer: null };
  supersede: { question: string; answer: null };
  word: { question: Consequence; answer: Wording };
  roles: { question: Traffic; answer: Array<Role> };
  checkServer: { question: Traffic; answer: null };
  intent: { question: string; answer: Intent };
  conclude: { question: Observation; answer: Conclusion };
  merge: { question: Versions; answer: Merged };
  compareStored: { question: Saved; answer: Kept };
  losesEdits: { question: Overwriting; answer: boolean };
  readContent: { question: ContentReading; answer: ContentAnswer };
  changeContent: { question: ContentChange; answer: Edited };
  editContentType: { question: TypeEditing; answer: TypeEdited };
  counterparts: { question: CollectionControl; answer: Array<string> };
}

export interface StableInputs {
  umbraco_get_location: Record<string, unknown>;
  umbraco_list_sections: Record<string, unknown>;
  umbraco_list_section_menu: { section?: string };
  umbraco_find_landmark: { query: string };
  umbraco_get_tree_items: {
    treeAlias: string;
    parent?: { entityType: string; unique?: string | null };
    skip?: number;
    take?: number;
  };
  umbraco_search_entities: { query: string; entityType?: string; take?: number };
  umbraco_navigate: { path: string };
  umbraco_open_entity: { entityType: string; unique?: string | null; section?: string };
  umbraco_list_actions: { entityType: string; unique?: string | null };
  umbraco_run_entity_action: {
    entityType: string;
    unique?: string | null;
    action?: string;
    pick?: Array<string>;
    fields?: Record<string, unknown>;
    submit?: boolean;
    confirm?: boolean;
  };
  umbraco_run_create_option: { entityType: string; unique?: string | null; action?: string; confirm?: boolean };
  umbraco_get_workspace_info: Record<string, unknown>;
  umbraco_run_workspace_action: {
    action: string;
    unique?: string;
    onConflict?: 'merge' | 'overwrite';
    confirm?: boolean;
  };
  umbraco_list_modals: Record<string, unknown>;
  umbraco_click_modal_button: { key: string; id?: string; label?: string; confirm?: boolean };
  umbraco_select_picker_item: { key: string; unique?: string | null; name?: string; deselect?: boolean };
  umbraco_explain: { alias: string; entityType?: string; unique?: string | null };
  umbraco_get_tool_description: { name: string };
  umbraco_call_tool: { name: string; input?: Record<string, unknown> };
}

export interface ToolsetInputs {
  umbraco_list_allowed_document_types: { parentDocumentKey?: string };
  umbraco_open_document: { documentKey: string; discardChanges?: boolean };
  umbraco_open_new_document: { documentTypeKey: string; parentDocumentKey?: string; discardChanges?: boolean };
  umbraco_create_document: {
    documentType: string;
    parentDocumentKey?: string;
    name?: string;
    names?: Record<string, unknown>;
    values?: Record<string, unknown>;
    culturedValues?: Record<string, unknown>;
    publish?: boolean;
    discardChanges?: boolean;
  };
  umbraco_update_document: {
    documentKey: string;
    name?: string;
    names?: Record<string, unknown>;
    values?: Record<string, unknown>;
    culturedValues?: Record<string, unknown>;
    blocks?: Array<{
      alias: string;
      key: string;
      values?: Record<string, unknown>;
      settings?: Record<string, unknown>;
      culture?: string;
    }>;
    cultures?: Array<string>;
    publish?: boolean;
    discardChanges?: boolean;
    onConflict?: 'merge' | 'overwrite';
  };
  umbraco_get_document_state: { culture?: string; segment?: string };
  umbraco_get_property_value_shape: { alias?: string; dataTypeKey?: string; culture?: string; segment?: string };
  umbraco_set_document_name: { name: string; culture?: string; segment?: string; unique?: string };
  umbraco_set_document_property_value: {
    alias: string;
    value: unknown;
    culture?: string;
    segment?: string;
    unique?: string;
  };
  umbraco_set_document_values: { values: Record<string, unknown>; culture?: string; segment?: string; unique?: string };
  umbraco_save_document: { cultures?: Array<string>; unique?: string; onConflict?: 'merge' | 'overwrite' };
  umbraco_save_and_publish_document: { cultures?: Array<string>; unique?: string; onConflict?: 'merge' | 'overwrite' };
  umbraco_list_blocks: { alias: string; culture?: string; segment?: string };
  umbraco_add_block: {
    alias: string;
    blockType: string;
    values?: Record<string, unknown>;
    settings?: Record<string, unknown>;
    index?: number;
    parentKey?: string;
    area?: string;
    culture?: string;
    segment?: string;
    unique?: string;
  };
  umbraco_set_block_values: {
    alias: string;
    key: string;
    values?: Record<string, unknown>;
    settings?: Record<string, unknown>;
    culture?: string;
    segment?: string;
    unique?: string;
  };
  umbraco_move_block: {
    alias: string;
    key: string;
    index?: number;
    parentKey?: string;
    area?: string;
    culture?: string;
    segment?: string;
    unique?: string;
  };
  umbraco_remove_block: { alias: string; key: string; culture?: string; segment?: string; unique?: string };
  umbraco_get_modal_value: { key: string };
  umbraco_set_modal_value: { key: string; value: unknown };
  umbraco_fill_modal_fields: { key: string; fields: Record<string, unknown> };
  umbraco_sort_modal_items: { key: string; order: Array<string> };
  umbraco_submit_modal: { key: string };
  umbraco_close_modal: { key: string; discardChanges?: boolean };
  umbraco_list_collection_items: { filter?: string; page?: number };
  umbraco_select_collection_items: { items: Array<string> };
  umbraco_run_bulk_action: {
    action: string;
    items?: Array<string>;
    pick?: Array<string>;
    fields?: Record<string, unknown>;
    submit?: boolean;
  };
  umbraco_run_collection_action: { action: string; option?: string; unique?: string };
  umbraco_get_page_info: Record<string, unknown>;
  umbraco_get_page_content: Record<string, unknown>;
  umbraco_list_problems: Record<string, unknown>;
  umbraco_list_page_links: Record<string, unknown>;
  umbraco_list_form_fields: Record<string, unknown>;
  umbraco_set_form_field: { field: string; value: unknown; unique?: string };
  umbraco_set_form_fields: { fields: Record<string, unknown>; save?: boolean; unique?: string };
  umbraco_list_page_buttons: Record<string, unknown>;
  umbraco_click_page_button: { button: string; within?: string; unique?: string };
  umbraco_get_result_page: { page: number };
  umbraco_get_content_type: Record<string, unknown>;
  umbraco_edit_content_type: {
    name?: string;
    alias?: string;
    description?: string;
    icon?: string;
    properties?: Array<{
      name?: string;
      alias?: string;
      dataType?: string;
      tab?: string;
      group?: string;
      description?: string;
      mandatory?: boolean;
      variesByCulture?: boolean;
      sortOrder?: number;
    }>;
    removeProperties?: Array<string>;
    compositions?: Array<string>;
    allowedChildren?: Array<string>;
    allowAtRoot?: boolean;
    isElement?: boolean;
    variesByCulture?: boolean;
    save?: boolean;
    unique?: string;
  };
  umbraco_upload_media: {
    fileName: string;
    base64?: string;
    url?: string;
    name?: string;
    parent?: string;
    mediaType?: string;
  };
  umbraco_upload_property_file: {
    alias: string;
    fileName: string;
    base64?: string;
    url?: string;
    culture?: string;
    segment?: string;
    unique?: string;
  };
}
