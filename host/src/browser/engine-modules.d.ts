// Provided by host/build.ts.

declare module 'engine:binding' {
  export default function init(options: { module_or_path: Uint8Array }): Promise<unknown>;

  export class Session {
    ask(name: string, question: string): string;
  }
}

declare module 'engine:packed' {
  const base64: string;
  export default base64;
}
