// What wasm-bindgen makes of crates/node-binding. The build supplies it.
declare module 'navigator:binding' {
  export function initSync(source: { module: Uint8Array }): void;
  export function run(words: string[]): number;
  export function diff(before: Side, after: Side, contexts: string[], all: boolean, format: string): string;
  export class Side {
    static loaded(backoffice: Backoffice): Side;
    static saved(catalog: string): Side;
    free(): void;
  }
  export class Backoffice {
    static load(request: string): Backoffice;
    free(): void;
    summary(): string;
    manifests(all: boolean): string;
    catalog(all: boolean, format: string): string;
    landmarks(context: string, hidden: boolean): string;
    controls(context: string, hidden: boolean): string;
    landmarksMatrix(contexts: string[], hidden: boolean): string;
    controlsMatrix(contexts: string[], hidden: boolean): string;
    explain(alias: string, context: string): string;
    url(destination: string): string;
    locate(url: string): string;
    map(contexts: string[], settings: string | undefined): string;
    mermaid(around: string | undefined, depth: number): string;
    check(settings: string | undefined, format: string): string;
  }
}
