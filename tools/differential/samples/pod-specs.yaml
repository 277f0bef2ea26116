# Valid pod specs. One of them is merged into each object of another sample that has the key POD_SPEC.
containers: [{ name: web, image: 'web:1' }]
---
containers:
  - name: web
    image: registry.example/web:latest
    command: [serve]
    args: [--port, '8080']
    workingDir: /srv
    ports:
      - { name: http, containerPort: 8080 }
      - { name: dns, containerPort: 53, protocol: UDP, hostPort: 53 }
    env:
      - { name: MODE, value: fast }
      - { name: POD, valueFrom: { fieldRef: { fieldPath: metadata.name } } }
      - { name: KEY, valueFrom: { secretKeyRef: { name: keys, key: api, optional: true } } }
      - { name: CPU, valueFrom: { resourceFieldRef: { resource: limits.cpu, divisor: 1m } } }
      - { name: URL, valueFrom: { configMapKeyRef: { name: settings, key: url } } }
    envFrom: [{ configMapRef: { name: settings }, prefix: APP_ }, { secretRef: { name: keys } }]
    resources: { requests: { cpu: 100m, memory: 64Mi }, limits: { cpu: '1', memory: 0.5Gi } }
  - { name: sidecar, image: 'proxy:2', imagePullPolicy: Never }
---
initContainers:
  - { name: setup, image: 'setup:1', volumeMounts: [{ name: scratch, mountPath: /scratch }] }
  - { name: logs, image: 'logs:1', restartPolicy: Always }
containers:
  - name: web
    image: 'web:2'
    livenessProbe:
      { httpGet: { path: /healthz, port: http, httpHeaders: [{ name: X-Probe, value: live }] }, periodSeconds: 5 }
    readinessProbe: { tcpSocket: { port: 8080 }, initialDelaySeconds: 3, successThreshold: 2 }
    startupProbe: { grpc: { port: 9000 }, failureThreshold: 30 }
    lifecycle: { preStop: { sleep: { seconds: 5 } }, postStart: { exec: { command: [warm] } } }
    terminationMessagePolicy: FallbackToLogsOnError
    volumeMounts:
      - { name: settings, mountPath: /etc/web, readOnly: true }
      - { name: keys, mountPath: /etc/key, subPath: key }
volumes:
  - { name: scratch, emptyDir: { sizeLimit: 1Gi } }
  - { name: settings, configMap: { name: settings, items: [{ key: a, path: a.conf, mode: 256 }] } }
  - { name: keys, secret: { secretName: keys, defaultMode: 288 } }
  - { name: data, persistentVolumeClaim: { claimName: data } }
  - { name: host, hostPath: { path: /var/log, type: Directory } }
  - name: all
    projected:
      sources:
        - serviceAccountToken: { path: token, expirationSeconds: 3600 }
        - downwardAPI: { items: [{ path: labels, fieldRef: { fieldPath: metadata.labels } }] }
terminationGracePeriodSeconds: 20
---
containers:
  - name: web
    image: 'web:1'
    securityContext:
      runAsUser: 1000
      allowPrivilegeEscalation: false
      readOnlyRootFilesystem: true
      capabilities: { drop: [ALL], add: [NET_BIND_SERVICE] }
securityContext:
  { runAsNonRoot: true, fsGroup: 2000, supplementalGroups: [3000], seccompProfile: { type: RuntimeDefault } }
serviceAccountName: web
automountServiceAccountToken: false
imagePullSecrets: [{ name: registry }]
nodeName: node-1
hostname: web
dnsPolicy: None
dnsConfig: { nameservers: [192.0.2.1], searches: [example.com], options: [{ name: ndots, value: '2' }] }
hostAliases: [{ ip: 192.0.2.2, hostnames: [db.example.com] }]
---
containers: [{ name: web, image: 'web:3' }]
nodeSelector: { disk: ssd }
tolerations:
  - { key: dedicated, operator: Equal, value: web, effect: NoSchedule }
  - { key: flaky, operator: Exists, effect: NoExecute, tolerationSeconds: 60 }
affinity:
  nodeAffinity:
    requiredDuringSchedulingIgnoredDuringExecution:
      nodeSelectorTerms:
        - matchExpressions: [{ key: zone, operator: In, values: [east, west] }]
          matchFields: [{ key: metadata.name, operator: NotIn, values: [node-9] }]
    preferredDuringSchedulingIgnoredDuringExecution:
      - { weight: 10, preference: { matchExpressions: [{ key: disk, operator: In, values: [ssd] }] } }
  podAffinity:
    requiredDuringSchedulingIgnoredDuringExecution:
      - {
          topologyKey: zone,
          namespaces: [db],
          labelSelector: { matchExpressions: [{ key: app, operator: In, values: [db] }] },
        }
  podAntiAffinity:
    preferredDuringSchedulingIgnoredDuringExecution:
      - weight: 50
        podAffinityTerm:
          {
            topologyKey: host,
            labelSelector: { matchLabels: { app: web } },
            namespaceSelector: { matchLabels: { team: a } },
          }
topologySpreadConstraints:
  - {
      maxSkew: 1,
      minDomains: 2,
      topologyKey: zone,
      whenUnsatisfiable: DoNotSchedule,
      labelSelector: { matchLabels: { app: web } },
    }
