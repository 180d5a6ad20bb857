/** The flags of `backoffice-nav smoke`, for a test. */
export interface SmokeOptions {
  /** Only what these packages add, by name or id. */
  package?: string | string[];
  /** Only these sections, by alias, pathname or label. */
  section?: string | string[];
  /** The paths of a package's source or catalog. What that has for the user, and the site does not, is a problem. */
  input?: string | string[];
  /** The path of the settings. The default is the nearest `backoffice-navigator.json`. */
  config?: string;
  /** How many milliseconds a view may take to load. The default is 15,000. */
  timeout?: number;
  /** Attaches the HTML report with a screenshot of every visit. Otherwise it is attached only if there are problems. */
  screenshots?: boolean;
}
