/** A mistake in what the user gave. It is printed without a stack, and the exit code is 2. */
export class UsageError extends Error {}
