// Every export here is a strategy that the server serves.
export * from './core/config-map.ts';
export * from './core/namespace.ts';
export { service } from './core/service/service.ts';
export * from './workloads/index.ts';
