import { CONTROLLERS } from '../../controllers/names.ts';
import type { Expectation } from '../../hosts/cluster/options.ts';
import { SERVER } from '../../trace/trace.ts';
import { CONTROLLERS_CLIENT } from './controllers.ts';

const TAKEN: readonly string[] = ['test', CONTROLLERS_CLIENT, SERVER, ...CONTROLLERS];

/** A name is part of an order's entries, which commas, colons and `#` divide. */
export const CLIENT_NAME: Expectation = [
  'up to 60 letters, digits, dots, dashes and underscores, other than test, server and the name of a controller',
  (value) => typeof value === 'string' && /^[\p{L}\p{N}_.-]{1,60}$/u.test(value) && !TAKEN.includes(value),
];
