import { type FieldError, invalid, invalidIf, required, requiredChoice } from './errors.ts';
import { longerThan } from '../../go/names.ts';

export const PROTOCOLS = ['SCTP', 'TCP', 'UDP'];

export const validatePortNumber = (port: number, field: string): FieldError[] =>
  port >= 1 && port <= 65535 ? [] : [invalid(field, port, 'must be between 1 and 65535, inclusive')];

export const requiredPortNumber = (port: number | undefined, field: string): FieldError[] =>
  port ? validatePortNumber(port, field) : [required(field)];

export const validatePortName = (name: string, field: string): FieldError[] =>
  invalidIf(field, name, [
    ...longerThan(15, name),
    ...(/^[-a-z0-9]+$/.test(name) ? [] : ['must contain only alpha-numeric characters (a-z, 0-9), and hyphens (-)']),
    ...(/[a-z]/.test(name) ? [] : ['must contain at least one letter (a-z)']),
    ...(name.includes('--') ? ['must not contain consecutive hyphens'] : []),
    ...(/^-|-$/.test(name) ? ['must not begin or end with a hyphen'] : []),
  ]);

export const validatePort = (port: number | string, field: string) =>
  typeof port === 'number' ? validatePortNumber(port, field) : validatePortName(port, field);

export const validateProtocol = (protocol: string | undefined, field: string) =>
  requiredChoice(field, protocol, PROTOCOLS);
