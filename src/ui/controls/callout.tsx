import type { ComponentProps } from 'react';
import type { Tone } from '../theme/colours.ts';
import { Icon, type IconName } from './icon.tsx';

export const TONE_ICONS: Record<Tone, IconName> = {
  plain: 'info',
  accent: 'info',
  good: 'check',
  warn: 'warning',
  bad: 'cross',
};

export function Callout({ tone, children, ...rest }: ComponentProps<'div'> & { tone: Tone }) {
  return (
    <div className="callout" data-tone={tone} {...rest}>
      <Icon name={TONE_ICONS[tone]} />
      <div className="stack">{children}</div>
    </div>
  );
}
