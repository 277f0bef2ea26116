// From the package's `user` option to the server's user.
import { type User, userNamed } from '../../apiserver/index.ts';
import type { UserOption } from '../types.ts';
import { checkOptions, checkValue, type Expectation, TEXTS } from './options.ts';

const NAME: Expectation = ['a name', (given) => typeof given === 'string' && given !== ''];

/** Gives nothing for the administrator. */
export function userFrom(given: UserOption | undefined): User | undefined {
  if (given === undefined) return undefined;
  const user = typeof given === 'string' ? { name: given } : given;
  checkOptions('A user', user, { name: NAME, groups: TEXTS }, 'field');
  checkValue('user', user.name, NAME);
  return userNamed(user.name, [...(user.groups ?? [])]);
}
