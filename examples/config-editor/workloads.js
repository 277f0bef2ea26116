// Rolls out the Deployment `web`, and shows its pods and their logs.
import { call, follow, readLines } from './api.js';

const DEPLOYMENTS = '/k8s/apis/apps/v1/namespaces/default/deployments';
const PODS = '/k8s/api/v1/namespaces/default/pods';

const [status, alert, form, list, log] = ['[role=status]', '[role=alert]', 'form', 'ul', '[role=log]'].map((selector) =>
  document.querySelector(selector),
);
const rows = new Map();
let reading;

function report(error) {
  if (error.name !== 'AbortError') alert.textContent = error.message;
}

function showDeployment({ metadata, spec, status: { replicas, updatedReplicas = 0, readyReplicas = 0, conditions } }) {
  if (metadata.name !== 'web') return;
  const isStuck = conditions?.some(({ reason }) => reason === 'ProgressDeadlineExceeded');
  const isDone = [replicas, updatedReplicas, readyReplicas].every((count) => count === spec.replicas);
  const progress = isStuck ? 'Stuck' : isDone ? 'Rolled out' : 'Rolling out';
  status.textContent = `${progress}: ${updatedReplicas} of ${spec.replicas} updated`;
}

function showLog(name) {
  reading?.abort();
  reading = new AbortController();
  log.replaceChildren();
  readLines(`${PODS}/${name}/log?follow=true&tailLines=100`, (line) => log.append(`${line}\n`), reading.signal).catch(
    report,
  );
}

function addRow(name) {
  const row = document.createElement('li');
  const button = Object.assign(document.createElement('button'), { textContent: 'Log', onclick: () => showLog(name) });
  row.append(document.createElement('span'), ' ', button);
  list.append(row);
  rows.set(name, row);
  return row;
}

function showPod({ type, object: { metadata, spec, status } }) {
  const row = rows.get(metadata.name) ?? addRow(metadata.name);
  const state = status.containerStatuses?.[0].state.waiting?.reason ?? status.phase;
  row.firstChild.textContent = `${metadata.name} (${spec.containers[0].image}) ${state}`;
  if (type !== 'DELETED') return;
  row.remove();
  rows.delete(metadata.name);
}

form.onsubmit = (event) => {
  event.preventDefault();
  const containers = [{ name: 'web', image: form.elements.image.value }];
  call('PATCH', `${DEPLOYMENTS}/web`, { spec: { template: { spec: { containers } } } }).catch(report);
};

void follow(DEPLOYMENTS, {
  onList: (items) => items.forEach(showDeployment),
  onEvent: ({ object }) => showDeployment(object),
  onError: report,
});

void follow(PODS, {
  onList(items) {
    rows.clear();
    list.replaceChildren();
    for (const object of items) showPod({ object });
  },
  onEvent: showPod,
  onError: report,
});
