// Written by `cargo xtask dist` from the Rust types.

/**
 * Something that went wrong, as it was heard.
 */
export type Incident = {
  /**
   * The number of the step that it began in.
   */
  number: number;
  kind: SmokeKind;
  message: string;
  /**
   * Of the error, or of the code that sent the request or raised the toast.
   */
  stack?: string;
  /**
   * Of the request.
   */
  url?: string;
  /**
   * Set where the page knows whose code it was.
   */
  alias?: string;
};

/**
 * What has a menu: a row of a tree, or the root that a menu item stands for.
 */
export type Item = {
  entityType: string;
  unique?: string;
  /**
   * Where its row links to.
   */
  href?: string;
  /**
   * As the tree's repository gave it.
   */
  row?: object;
};

/**
 * What a visit showed.
 */
export type Look = {
  state: ViewState;
  /**
   * The extension whose element holds the loader.
   */
  loading?: string;
  hasSidebar: boolean;
  /**
   * Whether the workspace has Umbraco's frame for views.
   */
  hasEditor: boolean;
  /**
   * The extensions whose elements are on the page.
   */
  present: Array<string>;
  /**
   * The views of the workspace, in order.
   */
  tabs: Array<Tab>;
  /**
   * The routes of the workspace.
   */
  routes: Array<string>;
  /**
   * The uniques that the workspace's data refers to, such as its `documentType`.
   */
  references: { [key in string]: string };
};

/**
 * One step for the driver.
 */
export type Order = {
  number: number;
  step: Step;
  /**
   * Whether it needs a page that no earlier step has touched.
   */
  isAfresh: boolean;
  /**
   * What to show as progress.
   */
  title: string;
};

/**
 * What came of a step.
 */
export type Outcome = {
  incidents?: Array<Incident>;
  survey?: Survey;
  look?: Look;
  /**
   * The hrefs that the page or the menu leads to.
   */
  links?: Array<string>;
  rawKeys?: Array<RawKey>;
  root?: Item;
  rows?: Array<Item>;
  /**
   * The aliases that the menu offers.
   */
  actions?: Array<string>;
  spans?: Array<Span>;
  /**
   * Why the page gave no answer.
   */
  silence?: string;
  /**
   * A JPEG, in base64.
   */
  screenshot?: string;
  /**
   * The password and the cookies' values, which no report may hold.
   */
  secrets?: Array<string>;
};

export type RawKey = {
  key: string;
  /**
   * The extension whose element it is in.
   */
  within?: string;
};

export type ServerPackage = { name: string; id?: string; aliases: Array<string> };

export type ShownLandmark = {
  alias: string;
  type: string;
  section: string;
  href?: string;
  entityType?: string;
  treeAlias?: string;
};

/**
 * What sort of problem it is.
 */
export type SmokeKind =
  | 'uncaught-error'
  | 'console-error'
  | 'failed-request'
  | 'failed-script'
  | 'error-toast'
  | 'blank-view'
  | 'not-found'
  | 'endless-loading'
  | 'raw-key'
  | 'failed-start'
  | 'blocked-write'
  | 'missing'
  | 'nothing-visited';

/**
 * One fault, for one user.
 */
export type SmokeProblem = {
  kind: SmokeKind;
  message: string;
  /**
   * The extension at fault.
   */
  alias?: string;
  package?: string;
  /**
   * Where it first showed.
   */
  href?: string;
  user: string;
  /**
   * The innermost place in the package's code: a path, a line and a column.
   */
  source?: string;
  /**
   * What else the same fault caused.
   */
  effects: Array<string>;
  /**
   * Why it is known or accepted.
   */
  reason?: string;
};

/**
 * What a smoke run found. It is clean if it has no `problems`.
 */
export type SmokeReport = {
  /**
   * The site's version of Umbraco.
   */
  umbraco: string;
  users: Array<string>;
  visits: Array<SmokeVisit>;
  problems: Array<SmokeProblem>;
  /**
   * What a clean Umbraco does too.
   */
  known: Array<SmokeProblem>;
  /**
   * What the settings accept.
   */
  accepted: Array<SmokeProblem>;
  skipped: Array<SmokeSkip>;
};

/**
 * A package's landmark or workspace that the run did not open.
 */
export type SmokeSkip = { alias: string; user: string; reason: string };

/**
 * One page that was opened.
 */
export type SmokeVisit = {
  /**
   * The landmark, workspace or view that it was opened for.
   */
  alias: string;
  type: string;
  package?: string;
  href: string;
  user: string;
};

/**
 * Where a class or function lies. Each end is a line and a column, counted from 1.
 */
export type Span = { alias: string; script: string; from: [number, number]; to: [number, number] };

export type Step =
  | { step: 'survey' }
  | {
      step: 'visit';
      href: string;
      /**
       * Whether to wait for timers too, as a package's code may need.
       */
      isPatient: boolean;
      /**
       * False where there is no workspace or view to wait for.
       */
      canDraw: boolean;
    }
  | { step: 'list'; tree: string; section: string; parent?: Item }
  | { step: 'menu'; item: Item; tree?: string; section: string }
  | { step: 'load'; aliases: Array<string> }
  | { step: 'locate'; scripts: Array<string>; aliases: Array<string> };

export type Survey = {
  /**
   * The live registry.
   */
  dump: object;
  /**
   * The body of `GET user/current`.
   */
  user: object;
  runtimeMode: string;
  packages: Array<ServerPackage>;
  /**
   * The aliases that each bundle exports.
   */
  bundles: { [key in string]: Array<string> };
  /**
   * The stack of the call that registered each extension, where a package's code made it.
   */
  registrations: { [key in string]: string };
  landmarks: Array<ShownLandmark>;
};

export type Tab = {
  alias: string;
  /**
   * A lone view has none.
   */
  href?: string;
};

export type ViewState = 'drawn' | 'blank' | 'loading' | 'notFound' | 'threw';
