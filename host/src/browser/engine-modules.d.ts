// Provided by host/build-support.ts.

declare module 'engine:binding' {
  export default function init(options: { module_or_path: ArrayBuffer }): Promise<unknown>;

  export class Session {
    static start(): Session;
    ask(name: string, question: string): string;
  }
}

declare module 'engine:packed' {
  const base64: string;
  export default base64;
}

declare module 'config:check' {
  const check: import('ajv8').ValidateFunction;
  export default check;
}
