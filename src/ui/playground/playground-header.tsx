import { CopyLink } from '../controls/copy-link.tsx';
import { PolicySwitch } from '../controls/policy-switch.tsx';
import { ExportMenu } from '../export/export-menu.tsx';
import { Header } from '../page/header.tsx';
import { linkToRun } from '../state/links.ts';
import { useWork } from '../state/work.ts';
import { NewMenu } from './new-menu.tsx';
import { setServerOption } from './server-option.ts';
import { WorkloadsSwitch } from './workloads.tsx';

export function PlaygroundHeader() {
  const policy = useWork(({ scenario }) => scenario?.server.concurrency);
  return (
    <Header
      isPlayground
      start={<NewMenu />}
      middle={
        <>
          <PolicySwitch value={policy} onChange={(chosen) => setServerOption('concurrency', chosen)} />
          <WorkloadsSwitch />
        </>
      }
      end={
        <>
          <ExportMenu />
          <CopyLink link={linkToRun} />
        </>
      }
    />
  );
}
