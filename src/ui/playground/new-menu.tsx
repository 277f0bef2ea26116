import { Menu } from '../controls/menu.tsx';
import { pickTextFile } from '../controls/text-file.ts';
import blank from '../starters/blank.yaml?raw';
import firstRace from '../starters/first-race.yaml?raw';
import putAgainstPatch from '../starters/put-against-patch.yaml?raw';
import { openFile } from '../state/files.ts';
import { loadShelf } from '../state/saved-work.ts';
import { openWork, useWork } from '../state/work.ts';

const STARTERS = [
  { label: 'Empty scenario', hint: 'Start from your own objects', text: blank },
  { label: 'Three writers, one counter', hint: 'Read, add one, write back', text: firstRace },
  { label: 'A PUT against a PATCH', hint: 'An edit and an autoscaler meet on one Deployment', text: putAgainstPatch },
];

export function NewMenu() {
  // The shelf changes only when other work is opened.
  useWork(({ opened }) => opened);
  const items = [
    ...STARTERS.map(({ text, ...words }) => ({ ...words, onSelect: () => openWork({ text }) })),
    {
      label: 'Open a file…',
      hint: 'A scenario, manifests to race on, or an audit log. You can also drop it on the page.',
      onSelect: () => pickTextFile(openFile),
    },
    ...loadShelf().map(({ title, ...work }) => ({
      label: title,
      hint: 'Your earlier work',
      onSelect: () => openWork({ ...work, edited: true }),
    })),
  ];
  return <Menu items={items}>New</Menu>;
}
