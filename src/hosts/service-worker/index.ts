export { connect, type Connection, type HostStatus, type Listeners } from './page/connection.ts';
export type { Exchange } from './protocol.ts';
