- kubectl: apply -f -
  setup: true
  body: |
    { apiVersion: v1, kind: Node, metadata: { name: spare } }
    ---
    apiVersion: v1
    kind: Pod
    metadata: { name: bare, labels: { app: bare } }
    spec: { nodeName: spare, terminationGracePeriodSeconds: 0, containers: [{ name: c, image: x }], volumes: [{ name: v, emptyDir: {} }] }
    ---
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: { name: agent }
    spec:
      selector: { matchLabels: { app: agent } }
      template:
        metadata: { labels: { app: agent } }
        spec: { nodeName: spare, tolerations: [{ operator: Exists }], containers: [{ name: c, image: x }] }
- { kubectl: wait pod -l app=agent --for=create, setup: true }
- cordon spare
- cordon spare
- uncordon spare
- uncordon node/spare
- drain none
- drain spare
- drain spare --ignore-daemonsets --force --delete-emptydir-data --dry-run=client
- drain spare --ignore-daemonsets --force --delete-emptydir-data --dry-run=server
- kubectl: create pdb p --selector=app=bare --min-available=1
  setup: true
- kubectl: patch pod bare --subresource=status -p '{"status":{"phase":"Running","conditions":[{"type":"Ready","status":"True"}]}}'
  setup: true
- drain spare --ignore-daemonsets --force --delete-emptydir-data --pod-selector=app=bare --timeout=2s
- kubectl: drain spare --ignore-daemonsets --force --delete-emptydir-data --pod-selector=app=bare --grace-period=0
  before: { 4: { kubectl: delete pdb p } }
- kubectl: run other --image=x --overrides='{"spec":{"nodeName":"spare","terminationGracePeriodSeconds":0}}'
  setup: true
- drain spare --ignore-daemonsets --force --disable-eviction
- drain spare --ignore-daemonsets
- { kubectl: delete ds/agent node/spare, setup: true }
