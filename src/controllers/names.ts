export const CONTROLLERS = ['garbage-collector', 'namespace-controller', 'scheduler'] as const;

export type ControllerName = (typeof CONTROLLERS)[number];
