import { knownFormat } from '../../custom/schema/props.ts';
import { childrenOf, type Definition, type Props, schemaOf } from '../../custom/schema/props.ts';
import { quote } from '../../../go/print.ts';

function unknownIn(props: Props): string[] {
  const here = props.type === 'string' && props.format && !knownFormat(props) ? [props.format] : [];
  return [...here, ...childrenOf(props).flatMap((child) => unknownIn(child.props))];
}

const unknownFormats = (definition: Definition | undefined) =>
  (definition?.spec.versions ?? []).flatMap((version) => unknownIn(schemaOf(version)));

/** A format that the server does not know checks nothing, which its author would not expect. */
export function warnOfFormats(definition: Definition, old: Definition | undefined): string[] {
  const earlier = unknownFormats(old);
  const added = unknownFormats(definition).filter((format) => !earlier.includes(format));
  return [...new Set(added)].map((format) => `unrecognized format ${quote(format)}`);
}
