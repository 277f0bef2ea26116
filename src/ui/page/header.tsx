import type { ReactNode } from 'react';
import { IS_SERVED } from '../browser/served.ts';
import { IconButton } from '../controls/button.tsx';
import { setTheme, useTheme } from '../theme/theme.ts';
import { Notices } from './notices.tsx';

interface Props {
  isPlayground?: boolean;
  /** A page's own controls: beside the name, in the middle (a row of its own on a phone), and at the far end. */
  start?: ReactNode;
  middle?: ReactNode;
  end?: ReactNode;
}

export function Header({ isPlayground, start, middle, end }: Props) {
  const dark = useTheme() === 'dark';
  return (
    <header>
      <div className="header">
        <a className="brand" href="#/">
          <img src="./icon.svg" alt="" width={22} height={22} />
          <span>kuberace</span>
        </a>
        <div className="row header-start">
          {!isPlayground && (
            <a className="button" href="#/">
              Playground
            </a>
          )}
          <a className="button" href="#/lessons">
            Lessons
          </a>
          {IS_SERVED && location.hash !== '#/live' && (
            <a className="button" href="#/live" aria-label="Live timeline" title="The live timeline of this server">
              Live
            </a>
          )}
          {start}
        </div>
        {middle && <div className="row header-middle">{middle}</div>}
        <div className="row header-end">
          {end}
          <IconButton
            icon={dark ? 'sun' : 'moon'}
            label={dark ? 'Use the light theme' : 'Use the dark theme'}
            onClick={() => setTheme(dark ? 'light' : 'dark')}
          />
        </div>
      </div>
      <Notices />
    </header>
  );
}
