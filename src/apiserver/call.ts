// A request on its way through the server, as data: whoever drives the server keeps it between steps.
import { own } from '../json/json.ts';
import { AwaitsReply, type Caller, type CallOut, type CallOutReply, reviewUid } from './call-out.ts';
import type { ApiRequest } from './http.ts';
import type { Note } from './notes.ts';
import type { KubeObject, ObjectRef } from './object.ts';
import { ADMINISTRATOR, type ResourceAccess, type User } from './user.ts';

/** What the server found when it read. */
export interface Seen {
  readonly ref: ObjectRef;
  readonly object: KubeObject | undefined;
}

/** An authorizer that is asked before the others, and can only refuse. A test's `deny` is one. */
export type Denier = (user: User, access: ResourceAccess) => boolean;

export interface Call {
  readonly id: string;
  readonly request: ApiRequest;
  readonly denies?: Denier;
  /** Set once the request has been authorized, unless it is the administrator's. */
  readonly user?: User;
  /** Set once the server has read. A POST reads nothing, and the deletion of a collection reads many. */
  readonly seen?: readonly Seen[];
  /** The quotas or disruption budgets that the write may be charged to, as they were when the server read. */
  readonly charged?: readonly Seen[];
  /** How many items of a collection have been dealt with. */
  readonly deleted?: number;
  /** The next of them, once the server has read it again on its own. */
  readonly item?: Seen;
  /** For a create with no lock: its namespace when the server read, which is what admission goes by. */
  readonly namespace?: KubeObject;
  /**
   * Set at the first call-out. The write is decided afresh after each reply, and takes its uid, its generated name and
   * its times from this moment, so that webhooks judge the object that is then stored.
   */
  readonly began?: { readonly revision: number; readonly now: number };
  /** By the key of their call-out. */
  readonly replies?: Readonly<Record<string, CallOutReply>>;
}

/** One step of a call: who it is for, and what it gathers besides its answer. All of that outlives a refusal. */
export class Handling implements Caller {
  readonly call: Call;
  user: User;
  readonly warnings: string[] = [];
  readonly notes: Note[] = [];
  /** Objects that are stored before the request's own, such as a quota with its new usage. */
  readonly alongside: { readonly ref: ObjectRef; readonly object: KubeObject }[] = [];

  constructor(call: Call) {
    this.call = call;
    this.user = call.user ?? ADMINISTRATOR;
  }

  /** The webhook's reply. If there is none yet, this ends the step, which is taken again from its start when there is. */
  ask(callOut: CallOut): CallOutReply {
    const reply = own(this.call.replies, callOut.key);
    if (!reply) throw new AwaitsReply(callOut);
    return reply;
  }

  uidFor(key: string): string {
    return reviewUid(this.call.began?.revision ?? 0, `${this.call.id}/${key}`);
  }
}
