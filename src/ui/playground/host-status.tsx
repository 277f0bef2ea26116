import { counted } from '../../text/wording.ts';
import { useFiring } from '../state/firing.ts';

const PLACES = {
  connecting: 'Starting the server…',
  worker: 'The server runs in a service worker',
  page: 'The server runs in this page',
};
const ANSWERERS = { worker: 'the service worker', page: 'the server in this page' };
const HINT = "Try fetch('api/v1/namespaces') in the browser's console";

export function HostStatus() {
  const { host, progress } = useFiring();
  let words = PLACES[host.where];
  if (progress?.where) {
    words = `${counted(progress.total, 'request')} answered by ${ANSWERERS[progress.where]}`;
  } else if (progress) words = `Firing… ${progress.answered} of ${progress.total}`;
  return (
    <output
      className="muted"
      data-host={host.where}
      aria-busy={progress && !progress.where}
      title={host.reason ?? HINT}
    >
      {words}
    </output>
  );
}
