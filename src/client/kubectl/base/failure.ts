// Errors, worded as kubectl words them.
import type { meta } from '../../../apiserver/generated/types.ts';
import { quote } from '../../../go/print.ts';
import { isObject } from '../../../json/json.ts';
import type { Answer } from './needs.ts';

export class Failure extends Error {
  /** The refusal behind it, if there was one. */
  readonly answer: Answer | undefined;

  constructor(message: string, answer?: Answer) {
    super(message);
    this.answer = answer;
  }

  /** Its text when it is one of several errors. */
  get amongOthers(): string {
    return this.message;
  }

  get alone(): string {
    return `error: ${this.message}`;
  }
}

const UNSTRUCTURED: Readonly<Record<number, Partial<meta.Status>>> = {
  0: { message: 'EOF' },
  404: { reason: 'NotFound', message: 'the server could not find the requested resource' },
};

export function statusOf({ status, body }: Answer): Partial<meta.Status> {
  if (isObject(body) && body.kind === 'Status') return body;
  return UNSTRUCTURED[status] ?? { message: `the server responded with the status code ${status}` };
}

export const messageOf = (answer: Answer) => statusOf(answer).message ?? '';

/** An error that still is the server's Status, which kubectl prints in its own way. */
export class Refused extends Failure {
  declare readonly answer: Answer;

  constructor(answer: Answer, context = '') {
    super(context + messageOf(answer), answer);
  }

  override get amongOthers(): string {
    const { reason } = statusOf(this.answer);
    if (this.answer.status === 0) return `Unable to connect to the server: ${this.message}`;
    if (reason === 'Unauthorized') return `error: You must be logged in to the server (${this.message})`;
    return `Error from server${reason ? ` (${reason})` : ''}: ${this.message}`;
  }

  override get alone(): string {
    const { reason, details } = statusOf(this.answer);
    if (reason !== 'Invalid') return this.amongOthers;
    const { kind = '', name = '', causes = [] } = details ?? {};
    const subject = kind || name ? `The ${kind} ${quote(name)} is invalid` : 'The request is invalid';
    const lines = [...new Set(causes.map(({ field = '', message = '' }) => `${field}: ${message}`))];
    if (lines.length > 1) return `${subject}: \n${lines.map((line) => `* ${line}`).join('\n')}\n`;
    return lines.length === 0 && (kind || name) ? subject : `${subject}: ${lines[0] ?? this.message}\n`;
  }
}

/** Several errors in one line. */
export function joined(failures: readonly Failure[]): string {
  const messages = [...new Set(failures.map(({ message }) => message))];
  return messages.length === 1 ? messages.join() : `[${messages.join(', ')}]`;
}

export const usageFailure = (command: string, message: string) =>
  new Failure(`${message}\nSee 'kubectl ${command} -h' for help and examples`);
