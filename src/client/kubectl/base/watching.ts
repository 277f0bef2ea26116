// Waiting for one object, as kubectl does: a list, then a watch from the list's version.
import type { KubeObject } from '../../../apiserver/index.ts';
import { isSuccess } from '../../http.ts';
import { Failure } from './failure.ts';
import { type Answer, obtain, PROBE, type Work } from './needs.ts';
import { accepted, type Session } from './session.ts';
import { collectionOf, getting, PAGE_SIZE, pluralName, type Subject } from './subject.ts';

export const TIMED_OUT = 'timed out waiting for the condition';

export const timedOutOn = (subject: Subject) => new Failure(`${TIMED_OUT} on ${pluralName(subject)}`);

/** It is given nothing while the object does not exist. */
export type Test = (object: KubeObject | undefined) => boolean;

/** False means that the time ran out first. */
export function* watchUntil(session: Session, subject: Subject, isOver: Test, timeout?: number): Work<boolean> {
  const [path, fieldSelector] = [collectionOf(subject), `metadata.name=${subject.name}`];
  for (let isFirst = true; ; isFirst = false) {
    const query = { fieldSelector, limit: PAGE_SIZE, resourceVersion: isFirst ? '0' : undefined };
    const list = yield* session.call<KubeObject & { items: KubeObject[] }>({ verb: 'list', path, query });
    if (isOver(list.items[0])) return true;
    let { resourceVersion } = list.metadata;
    for (let isExpired = false; !isExpired;) {
      yield* session.call({
        verb: 'watch',
        path,
        query: { allowWatchBookmarks: 'true', fieldSelector, resourceVersion },
      });
      while (!isExpired) {
        const event = yield* obtain({ kind: 'event', timeout });
        if (event === 'timeout') return false;
        if (event === 'closed') break;
        isExpired = event.type === 'ERROR';
        if (isExpired || event.type === 'BOOKMARK') continue;
        const object = event.object as KubeObject;
        if (isOver(event.type === 'DELETED' ? undefined : object)) return true;
        resourceVersion = object.metadata.resourceVersion;
      }
    }
  }
}

/** Whether the answer to a GET shows the object to be gone. One with another uid has only taken its name. */
export const showsGone = ({ status, body }: Answer, uid?: string) =>
  status === 404 || (isSuccess(status) && uid !== undefined && (body as KubeObject).metadata.uid !== uid);

export function* waitUntilGone(session: Session, subject: Subject, uid: string | undefined, timeout?: number): Work {
  const answer = yield* session.send(getting(subject), PROBE);
  if (showsGone(answer, uid)) return;
  accepted(answer);
  if (timeout === 0) throw new Failure(`condition not met for ${pluralName(subject)}`);
  if (!(yield* watchUntil(session, subject, (object) => !object, timeout))) throw timedOutOn(subject);
}
