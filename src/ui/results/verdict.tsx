import type { ReactNode } from 'react';
import { TONE_ICONS } from '../controls/callout.tsx';
import { Icon } from '../controls/icon.tsx';
import type { Tone } from '../theme/colours.ts';

/** One line of a list of results. Its words must give the result without the colour and the icon. */
export function Verdict({ tone, children }: { tone: Tone; children: ReactNode }) {
  return (
    <li className="verdict" data-tone={tone}>
      <Icon name={TONE_ICONS[tone]} />
      <div>{children}</div>
    </li>
  );
}
