// What real kubectl sent, was answered and printed, for one command.
import type { Json, JsonObject } from '../../src/json/json.ts';

/** A command, as a scenario's step gives it. */
export interface Typed {
  readonly kubectl: string;
  readonly body?: Json;
  readonly set?: JsonObject;
}

export interface ScriptStep extends Typed {
  /** It only prepares the next commands, and is not recorded. */
  readonly setup?: boolean;
  /** How long it may run before it is interrupted. Its exit code is then -1. */
  readonly seconds?: number;
  /** Someone else's commands, each run just before this command's request of that number, counted from 1. */
  readonly before?: Readonly<Record<number, Typed>>;
}

export interface Traffic {
  readonly method: string;
  readonly path: string;
  readonly contentType?: string;
  readonly wantsTable?: boolean;
  readonly impersonates?: string;
  /** A body that came as protobuf is turned into JSON, which cannot tell a zero from a field that is left out. */
  readonly isProtobuf?: boolean;
  readonly sent?: Json;
  status: number;
  warnings?: string[];
  /** For a watch, the list of its events. */
  answer?: Json;
}

export interface Transcript extends Typed {
  readonly namespace: string;
  /** When it ended, in milliseconds since 1970. */
  readonly now: number;
  readonly traffic: readonly Traffic[];
  readonly stdout: string;
  readonly stderr: string;
  readonly exitCode: number;
}
