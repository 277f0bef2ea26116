import type { Concurrency } from '../../apiserver/index.ts';
import { Header } from '../page/header.tsx';
import { setValue } from '../editor/document.ts';
import { PolicySwitch } from '../controls/policy-switch.tsx';
import { notify } from '../browser/notices.ts';
import { editText, useWork } from '../state/work.ts';
import { CopyLink } from '../controls/copy-link.tsx';
import { linkToRun } from '../state/links.ts';
import { ExportMenu } from '../export/export-menu.tsx';
import { NewMenu } from './new-menu.tsx';

function setPolicy(policy: Concurrency): void {
  const { draft, error } = useWork.getState();
  if (error) notify({ topic: 'policy', tone: 'bad', text: `Mend the scenario first. ${error.message}` });
  else editText(setValue(draft.text, ['server', 'concurrency'], policy));
}

export function PlaygroundHeader() {
  const policy = useWork(({ scenario }) => scenario?.server.concurrency);
  return (
    <Header
      isPlayground
      start={<NewMenu />}
      middle={<PolicySwitch value={policy} onChange={setPolicy} />}
      end={
        <>
          <ExportMenu />
          <CopyLink link={linkToRun} />
        </>
      }
    />
  );
}
