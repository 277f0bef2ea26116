- { kubectl: create cm c --from-literal=a=1, setup: true }
- { kubectl: edit cm/c, set: { metadata.namespace: other } }
- { kubectl: edit cm/c, set: { metadata.uid: other } }
- { kubectl: edit cm/c, set: { metadata.resourceVersion: '1' } }
- { kubectl: edit cm/c -o json, set: { data.a: '2' } }
- patch cm c -p '{"data":{"b":"2"}}' --dry-run=client -o yaml
- patch cm c --type=json -p '[{"op":"remove","path":"/data/a"}]' --dry-run=client
- patch cm c --type=merge -p '{}' --dry-run=client
- label cm c x=1
- label cm c q- --dry-run=client
- label cm c --list
- kubectl: apply -f - --dry-run=client
  body: { apiVersion: v1, kind: ConfigMap, metadata: { name: c } }
- { kubectl: get cm -w, seconds: 4, before: { 2: { kubectl: create cm a-longer-name-than-any-before-it } } }
- { kubectl: get cm c --watch -o name, seconds: 4, before: { 2: { kubectl: label cm c w=1 } } }
- { kubectl: get secrets -w, seconds: 4, before: { 2: { kubectl: create secret generic first } } }
- create ingress i --class=nginx --rule='a.example/*=web:80' --rule='a.example/x=web:http,tls=cert' --rule=/y=b:1 --annotation a=b
- create ingress i --rule=/y=b:1
- create priorityclass p --value=5 --description=low --dry-run=server -o yaml
- create service externalname e --external-name=a.example
- create deploy web --image=nginx --replicas=0
- autoscale deploy web --max=3 --cpu-percent=60
- set resources deploy/web --limits=cpu=1,memory=1Gi --requests=cpu=100m
- rollout undo rs --selector app=web
- auth whoami
- kubectl: create -f -
  setup: true
  body: |
    { apiVersion: v1, kind: Node, metadata: { name: tainted } }
    ---
    apiVersion: v1
    kind: Pod
    metadata: { name: p, labels: { app: p }, annotations: { note: "two\nlines" } }
    spec:
      schedulerName: none
      automountServiceAccountToken: false
      initContainers: [{ name: init, image: i, command: [sh, -c, 'true'] }]
      containers:
        - name: a
          image: a
          args: [x]
          ports: [{ containerPort: 80, name: http }, { containerPort: 81 }]
          env:
            - { name: A, value: '1' }
            - { name: B, valueFrom: { secretKeyRef: { name: s, key: k } } }
            - { name: C, valueFrom: { fieldRef: { fieldPath: metadata.name } } }
          envFrom: [{ configMapRef: { name: c } }]
          resources: { limits: { cpu: '1' } }
          readinessProbe: { httpGet: { port: 80, path: /ok } }
          volumeMounts: [{ name: v, mountPath: /v }]
        - { name: b, image: b }
      volumes:
        - { name: v, emptyDir: {} }
        - { name: c, configMap: { name: c } }
        - { name: s, secret: { secretName: s } }
        - { name: d, persistentVolumeClaim: { claimName: d } }
    ---
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: { name: db }
    spec:
      selector: { matchLabels: { app: db } }
      template: { metadata: { labels: { app: db } }, spec: { containers: [{ name: c, image: 'db:1' }] } }
    ---
    apiVersion: apps/v1
    kind: DaemonSet
    metadata: { name: agent }
    spec:
      selector: { matchLabels: { app: agent } }
      template: { metadata: { labels: { app: agent } }, spec: { containers: [{ name: c, image: 'a:1' }] } }
- taint node tainted a=b:NoSchedule c:NoExecute
- taint node tainted a=c:NoSchedule
- taint node tainted a=c:NoSchedule --overwrite
- taint nodes tainted a- c:NoExecute-
- taint node tainted a-
- logs p
- logs p -c b --tail=3
- logs p -c none
- logs -l app=p
- kubectl: apply --server-side --force-conflicts --subresource=status -f -
  setup: true
  body:
    apiVersion: v1
    kind: Pod
    metadata: { name: p }
    status:
      phase: Running
      startTime: &t '2025-01-01T00:00:00Z'
      containerStatuses:
        - {
            name: a,
            image: a,
            imageID: a,
            containerID: 'c://a',
            ready: true,
            restartCount: 0,
            state: { running: { startedAt: *t } },
          }
        - name: b
          image: b
          imageID: b
          ready: false
          restartCount: 2
          state: { waiting: { reason: CrashLoopBackOff } }
          lastState: { terminated: { exitCode: 1, reason: Error, startedAt: *t, finishedAt: *t } }
- describe pod p
- { kubectl: rollout status sts/db, setup: true }
- describe sts db
- describe ds agent
- { kubectl: create job j --image=x, setup: true }
- { kubectl: wait job/j --for=condition=Complete, setup: true }
- describe job j
- { kubectl: create secret generic s --from-literal=k=value, setup: true }
- describe secret s
- { kubectl: delete ds/agent node/tainted, setup: true }
