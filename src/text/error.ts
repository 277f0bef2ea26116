/** A place in a scenario's text. Lines and columns count from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

/** A scenario or a link that cannot be used. The message gives the place and the cause. */
export class ScenarioError extends Error {
  override readonly name = 'ScenarioError';
  /** The cause alone, without the place. */
  readonly reason: string;
  readonly position: Position | undefined;
  readonly path: SourcePath | undefined;

  constructor(reason: string, position?: Position, path?: SourcePath) {
    super(position ? `Line ${position.line}, column ${position.column}: ${reason}` : reason);
    this.reason = reason;
    this.position = position;
    this.path = path;
  }
}

/** A step or an expression that cannot be carried out. Whoever catches it knows the place. */
export class StepError extends Error {}

/** The result of a step, or the mistake that it found in a scenario, a link or a log. Any other error is thrown. */
export function orMistake<T>(step: () => T): T | ScenarioError {
  try {
    return step();
  } catch (error) {
    if (error instanceof ScenarioError) return error;
    throw error;
  }
}

/** The keys and indexes that lead to a place in the scenario's YAML. */
export type SourcePath = readonly (string | number)[];
