export { connect, type Connection, type Fired } from './connection.ts';
export type { HostStatus } from './transport.ts';
