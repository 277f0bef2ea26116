import { useState } from 'react';
import { Menu } from '../controls/menu.tsx';
import { pickTextFile } from '../controls/text-file.ts';
import { SavedDialog } from '../saved/saved-dialog.tsx';
import { savedWhen, titleOf, useSaved } from '../saved/use-saved.ts';
import blank from '../starters/blank.yaml?raw';
import firstRace from '../starters/first-race.yaml?raw';
import injector from '../starters/injector.yaml?raw';
import kubectlStart from '../starters/kubectl.yaml?raw';
import putAgainstPatch from '../starters/put-against-patch.yaml?raw';
import { openFile } from '../state/files.ts';
import type { SavedScenario } from '../state/saved-work.ts';
import { openWork, useWork } from '../state/work.ts';

const STARTERS = [
  { label: 'Empty scenario', hint: 'Start from your own objects', text: blank },
  { label: 'Three writers, one counter', hint: 'Read, add one, write back', text: firstRace },
  { label: 'A cluster and kubectl', hint: 'Type commands, then race them', text: kubectlStart },
  { label: 'A PUT against a PATCH', hint: 'An edit and an autoscaler meet on one Deployment', text: putAgainstPatch },
  { label: 'An injector and an operator', hint: 'A webhook adds what a controller removes', text: injector },
];

const RECENT = 3;

const openSaved = ({ text, order }: SavedScenario) => openWork({ text, order, edited: true });

export function NewMenu() {
  const [showsSaved, setShowsSaved] = useState(false);
  const draft = useWork((work) => work.draft);
  const recent = useSaved().filter(({ text, lesson }) => text !== draft.text && lesson === undefined);
  const items = [
    ...STARTERS.map(({ text, ...words }) => ({ ...words, onSelect: () => openWork({ text }) })),
    {
      label: 'Open a file…',
      hint: 'A scenario, manifests to race on, or an audit log. You can also drop it on the page.',
      onSelect: () => pickTextFile(openFile),
    },
    {
      label: 'Saved work…',
      hint: 'Every scenario that you have edited, in any tab',
      onSelect: () => setShowsSaved(true),
    },
    ...recent
      .slice(0, RECENT)
      .map((saved) => ({ label: titleOf(saved), hint: savedWhen(saved), onSelect: () => openSaved(saved) })),
  ];
  return (
    <>
      <Menu items={items}>New</Menu>
      {showsSaved && (
        <SavedDialog title="Saved work" open={draft.id} onOpen={openSaved} onClose={() => setShowsSaved(false)} />
      )}
    </>
  );
}
