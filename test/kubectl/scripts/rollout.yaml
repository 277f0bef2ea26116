- { kubectl: create deploy web --image=nginx:1 --replicas=2, setup: true }
- rollout status deploy/web
- rollout undo deploy/web
- { kubectl: annotate deploy/web kubernetes.io/change-cause=first, setup: true }
- { kubectl: rollout pause deploy/web, setup: true }
- { kubectl: set image deploy/web nginx=nginx:2, setup: true }
- rollout status deploy/web --watch=false
- rollout status deploy/web --timeout=1s
- rollout pause deploy/web
- rollout restart deploy/web
- rollout undo deploy/web
- { kubectl: rollout status deploy web, before: { 3: { kubectl: rollout resume deploy/web } } }
- rollout resume deploy/web
- rollout history deploy/web
- rollout history deploy/web --revision=1
- rollout history deploy/web --revision=9
- rollout undo deploy/web --to-revision=9
- rollout undo deploy/web --to-revision=2
- rollout undo deploy/web --dry-run=server
- rollout undo deploy/web
- rollout pause deploy/web
- rollout resume deploy/web
- rollout restart deploy/web
- rollout status deploy/none
- kubectl: create -f -
  setup: true
  body: |
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: { name: db }
    spec: &spec
      selector: { matchLabels: { app: db } }
      template: { metadata: { labels: { app: db } }, spec: { containers: [{ name: c, image: 'db:1' }] } }
    ---
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: { name: agent }
    spec:
      selector: { matchLabels: { app: agent } }
      template: { metadata: { labels: { app: agent } }, spec: { containers: [{ name: c, image: 'a:1' }] } }
- rollout status sts/db
- rollout status ds/agent
- rollout restart sts/db ds/agent
- rollout status sts/db
- rollout status ds/agent
- rollout history sts/db
- rollout history ds/agent
- rollout undo sts/db
- rollout undo ds/agent --to-revision=1
- rollout pause sts/db
- rollout history cm/kube-root-ca.crt
