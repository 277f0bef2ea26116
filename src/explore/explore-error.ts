/** What `explore` throws when an order fails. Its `cause` is what the body, a client or an invariant threw. */
export class ExploreError extends Error {
  override readonly name = 'ExploreError';
  /** `nondeterminism`: the same order went two ways. `hang`: it never ended. `leak`: something was left running. */
  readonly kind: 'assertion' | 'nondeterminism' | 'hang' | 'leak';
  /** Give it as the option `order` to run the failure again. */
  readonly order: readonly string[];
  /** Each step, as text. */
  readonly timeline: string;
  /** Opens the order's requests in the playground. It is absent if they do not fit in a link. */
  readonly link: string | undefined;

  constructor(message: string, details: Pick<ExploreError, 'kind' | 'order' | 'timeline' | 'link' | 'cause'>) {
    super(message, details.cause === undefined ? undefined : { cause: details.cause });
    this.kind = details.kind;
    this.order = details.order;
    this.timeline = details.timeline;
    this.link = details.link;
  }
}
