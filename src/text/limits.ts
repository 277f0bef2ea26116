/** Set well above real use, so that no scenario or link can hang whatever runs it. docs/limits.md lists them. */
export const LIMITS = {
  /** Characters in a scenario's text, and in the JSON that its aliases expand to. */
  sourceLength: 4 * 1024 * 1024,
  linkLength: 500_000,
  depth: 100,
  aliases: 1000,
  given: 2000,
  copies: 100,
  clients: 200,
  /** Of one reconciler. */
  workers: 10,
  /** The longest list of which `shuffled-list` tries every order. */
  shuffledItems: 5,
  /** As written, over all clients. */
  steps: 5000,
  checks: 100,
  webhooks: 20,
  /** Attempts of a retry, rounds of a loop and items of an `each`. */
  repeats: 10_000,
  expressionLength: 4000,
  patternLength: 200,
  /** One unit for each operation, and for each item or 16 characters that it handles. */
  expressionCost: 1_000_000,
  /** The same units, with requests and responses counted by their size, for one move and for a whole run. */
  moveCost: 3_000_000,
  runCost: 20_000_000,
  moves: 50_000,
  /** States in a search: by default, and at most. */
  budget: 300_000,
  maxBudget: 3_000_000,
  /** Steps between those states, which are most of a search's memory. */
  searchSteps: 8_000_000,
  /** On a live timeline, or from an audit log. */
  recordedRequests: 10_000,
  /** In a webhook's answer. */
  webhookBytes: 64 * 1024 * 1024,
  fileBytes: 200_000_000,
} as const;

export const costOfText = (text: string | Uint8Array | undefined) => (text?.length ?? 0) >> 4;
