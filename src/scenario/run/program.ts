// A client's steps as a flat list, so that where it has got to is one number and a few counters.
import type { SourcePath } from '../../text/error.ts';
import type { EachStep, LoopStep, RetryStep, Step } from '../format/scenario.ts';

/** A retry, a loop or an each. A client has one counter for each block that it is inside. */
export interface Block {
  readonly step: RetryStep | LoopStep | EachStep;
  /** Where each attempt or round begins, and the first instruction after the block. */
  readonly start: number;
  end: number;
}

type Simple = Exclude<Step, { steps: unknown }>;

export type Operation =
  | Simple
  /** Jumps unless the condition holds. */
  | { readonly kind: 'jump'; readonly path: SourcePath; readonly unless?: string; to: number }
  /** `enter` starts a counter, `count` begins a round, `pause` waits between rounds, `gate` holds a loop that has used up its rounds. */
  | { readonly kind: 'enter' | 'count' | 'pause' | 'gate'; readonly path: SourcePath; readonly block: Block }
  | { readonly kind: 'end'; readonly path: SourcePath };

export interface Instruction {
  readonly operation: Operation;
  /** Outermost first. */
  readonly blocks: readonly Block[];
}

export const isOpenEnded = ({ step }: Block) => step.kind === 'loop' && step.times === undefined;

/** The hidden variable that holds an each's items. */
export const itemsOf = (block: Block) => `#${block.start}`;

export function compileSteps(steps: readonly Step[]): Instruction[] {
  const program: Instruction[] = [];

  function emitBlock(step: Block['step'], outer: readonly Block[]): void {
    const { path } = step;
    const block: Block = { step, start: program.length + 1, end: 0 };
    const blocks = [...outer, block];
    const emit = (operation: Operation) => program.push({ operation, blocks });
    const exit = { kind: 'jump' as const, path, unless: step.kind === 'loop' ? step.while : undefined, to: 0 };
    emit({ kind: 'enter', path, block });
    emit({ kind: 'count', path, block });
    if (step.kind !== 'each') emit({ kind: 'pause', path, block });
    if (exit.unless) emit(exit);
    if (isOpenEnded(block)) emit({ kind: 'gate', path, block });
    emitAll(step.steps, blocks);
    if (step.kind !== 'retry') emit({ kind: 'jump', path, to: block.start });
    block.end = program.length;
    exit.to = block.end;
  }

  function emitAll(list: readonly Step[], blocks: readonly Block[]): void {
    for (const step of list) {
      const skip = { kind: 'jump' as const, path: step.path, unless: step.if, to: 0 };
      const skipElse = { kind: 'jump' as const, path: step.path, to: 0 };
      if (step.if) program.push({ operation: skip, blocks });
      if (step.kind === 'group') {
        emitAll(step.steps, blocks);
        program.push({ operation: skipElse, blocks });
      } else if ('steps' in step) emitBlock(step, blocks);
      else program.push({ operation: step, blocks });
      skip.to = program.length;
      if (step.kind === 'group') emitAll(step.else, blocks);
      skipElse.to = program.length;
    }
  }

  emitAll(steps, []);
  program.push({ operation: { kind: 'end', path: [] }, blocks: [] });
  return program;
}
