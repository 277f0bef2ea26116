// Who gets which lane in a recording: the user, then the program.
import { programOf } from '../client/http.ts';
import { groupBy } from '../json/group-by.ts';
import { clientOf } from './exchanges.ts';
import type { Exchange } from './trace.ts';

/** A user's last name part, as in `system:serviceaccount:ns:NAME`. */
const shortName = (user: string) => user.replace(/^system:(serviceaccount:[^:]*:)?/, '');

const programIn = (exchange: Exchange) => exchange.client || programOf(exchange.request) || clientOf(exchange);

/** The same for all the requests that one user sends with one program. */
export const senderOf = (exchange: Exchange) =>
  exchange.user ? `${exchange.user}\n${programIn(exchange)}` : clientOf(exchange);

/** Names each request's lane after its user, with the program if that user runs several. One with no user keeps its lane. */
export function laneNamer(exchanges: readonly Exchange[]): (exchange: Exchange) => string {
  const byUser = groupBy(exchanges, ({ user = '' }) => user);
  const programs = new Map([...byUser].map(([user, sent]) => [user, new Set(sent.map(programIn)).size]));
  const namesakes = groupBy(byUser.keys(), shortName);
  return (exchange) => {
    const { user } = exchange;
    if (!user) return clientOf(exchange);
    const name = namesakes.get(shortName(user))?.length === 1 ? shortName(user) : user;
    if (programs.get(user) === 1) return name;
    return byUser.size === 1 ? programIn(exchange) : `${programIn(exchange)} (${name})`;
  };
}

export function withLanes(exchanges: readonly Exchange[]): Exchange[] {
  const laneOf = laneNamer(exchanges);
  return exchanges.map((exchange) => ({ ...exchange, client: laneOf(exchange) }));
}
