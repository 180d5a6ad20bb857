import { startHistory, type History } from './history.ts';
import { id } from './ids.ts';
import type { Account } from './users.ts';

export interface Variant {
  culture: string | null;
  segment: string | null;
  name: string;
  state: 'Draft' | 'Published';
}

export interface PropertyValue {
  editorAlias?: string;
  alias: string;
  culture: string | null;
  segment: string | null;
  value: unknown;
}

/** One stored item of any kind: a document, a data type, a script, a form of the example package. */
export interface SiteNode {
  /** The name of its endpoints, such as `document` or `data-type`. */
  kind: string;
  /** A readable name for tests. `id(key)` is its id, unless it is a file or was created through the API. */
  key: string;
  id: string;
  name: string;
  parent: string | null;
  /** The id of its content type. */
  type?: string;
  isFolder: boolean;
  isTrashed: boolean;
  /** Where it was before it was trashed. */
  originalParent?: string | null;
  /** Whether a version is live. The API derives `PublishedPendingChanges` and `Trashed`. */
  state: Variant['state'];
  /** Only content that varies by culture has these. They take the place of `name` and `state`. */
  variants?: Variant[];
  values: PropertyValue[];
  /** Sent as they are, over what the API would say of a node of this kind. */
  fields: Record<string, unknown>;
  history: History;
}

export interface Upload {
  name: string;
  bytes: Buffer;
}

export type NewNode = Pick<SiteNode, 'kind' | 'key' | 'name'> & Partial<SiteNode>;

/** Files are known by their path instead of a GUID. */
export const isFileKind = (kind: string): boolean => ['partial-view', 'script', 'stylesheet'].includes(kind);

const DEFAULT_TYPES: Partial<Record<string, string>> = {
  document: id('pageType'),
  'document-blueprint': id('pageType'),
  element: id('blockType'),
  media: id('imageType'),
  member: id('memberType'),
};

/** What the fake server holds. Siblings keep the order of `nodes`. */
export class Site {
  nodes: SiteNode[] = [];
  accounts: Account[] = [];
  /** By their id, until an item takes them. */
  readonly temporaryFiles = new Map<string, Upload>();
  /** By their path, below `/media/`. */
  readonly mediaFiles = new Map<string, Buffer>();
  /** The documents that each publishing of a branch left unpublished, by the id of its task. */
  readonly branchFailures = new Map<string, { id: string; operationStatus: string }[]>();

  add(fields: NewNode): SiteNode {
    const content = {
      id: isFileKind(fields.kind) ? fields.key : id(fields.key),
      parent: null,
      type: DEFAULT_TYPES[fields.kind],
      isFolder: false,
      isTrashed: false,
      state: 'Published' as const,
      values: [],
      fields: {},
      ...fields,
    };
    const node = { ...content, history: startHistory(content) };
    this.nodes.push(node);
    return node;
  }

  /** The node with this key or id. */
  get(keyOrId: string): SiteNode | undefined {
    return this.nodes.find((node) => node.id === keyOrId || node.key === keyOrId);
  }

  find(kind: string, nodeId: string | null | undefined): SiteNode | undefined {
    return this.nodes.find((node) => node.kind === kind && node.id === nodeId);
  }

  ofKind(kind: string): SiteNode[] {
    return this.nodes.filter((node) => node.kind === kind);
  }

  childrenOf(node: SiteNode): SiteNode[] {
    return this.ofKind(node.kind).filter((child) => child.parent === node.id);
  }

  /** The node and those beside it. The top of a tree and the top of its recycle bin are different places. */
  siblingsOf({ kind, parent, isTrashed }: Pick<SiteNode, 'kind' | 'parent' | 'isTrashed'>): SiteNode[] {
    return this.nodes.filter((each) => each.kind === kind && each.parent === parent && each.isTrashed === isTrashed);
  }

  /** The node and everything below it. */
  branchOf(node: SiteNode): SiteNode[] {
    return [node, ...this.childrenOf(node).flatMap((child) => this.branchOf(child))];
  }

  /** From the top down to the node itself. */
  pathOf(node: SiteNode | undefined): SiteNode[] {
    return node ? [...this.pathOf(this.find(node.kind, node.parent)), node] : [];
  }

  /** To the end of its new siblings. */
  move(node: SiteNode, parent: string | null, { isTrashed = false } = {}): void {
    if (isTrashed) node.originalParent = node.parent;
    node.parent = parent;
    this.nodes = [...this.nodes.filter((each) => each !== node), node];
    for (const each of this.branchOf(node)) each.isTrashed = isTrashed;
  }

  /** Gives siblings a new order. */
  arrange(siblings: SiteNode[]): void {
    this.nodes = [...this.nodes.filter((node) => !siblings.includes(node)), ...siblings];
  }

  remove(node: SiteNode): void {
    const gone = this.branchOf(node);
    this.nodes = this.nodes.filter((each) => !gone.includes(each));
  }
}
