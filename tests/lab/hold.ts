import { DROP, type ApiRequest, type ApiResponse } from './api/route.ts';

/** One request that a test keeps waiting. */
export class Hold {
  #arrive!: (request: ApiRequest) => void;
  #let!: (instead?: ApiResponse) => void;
  /** Resolves once the request is being held. */
  readonly reached = new Promise<ApiRequest>((resolve) => (this.#arrive = resolve));
  readonly #released = new Promise<ApiResponse | undefined>((resolve) => (this.#let = resolve));

  /** Lets it go on, or gives another answer. A request that was not yet applied then never is. */
  release(instead?: ApiResponse): void {
    this.#let(instead);
  }

  /** Breaks the connection. */
  drop(): void {
    this.#let(DROP);
  }

  async keep(request: ApiRequest, what: 'request' | 'answer'): Promise<ApiResponse | undefined> {
    const answer = what === 'answer' ? await request.next() : undefined;
    this.#arrive(request);
    return (await this.#released) ?? answer;
  }
}
