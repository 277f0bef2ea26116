apiVersion: apps/v1
kind: Deployment
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"apps/v1","kind":"Deployment","metadata":{"annotations":{},"labels":{"app.kubernetes.io/name":"checkout"},"name":"checkout","namespace":"shop"},"spec":{"replicas":3,"selector":{"matchLabels":{"app.kubernetes.io/name":"checkout"}},"template":{"metadata":{"labels":{"app.kubernetes.io/name":"checkout"}},"spec":{"containers":[{"image":"registry.example.com/checkout:4.2","name":"api","ports":[{"containerPort":8080,"name":"http"}],"readinessProbe":{"httpGet":{"path":"/ready","port":"http"}},"resources":{"requests":{"cpu":"100m","memory":"128Mi"}}}]}}}}
  creationTimestamp: '2026-12-26T07:34:22Z'
  generation: 1
  labels:
    app.kubernetes.io/name: checkout
  name: checkout
  namespace: shop
  resourceVersion: '117'
  uid: 6e00f9d4-42e8-44d9-889b-dc0fc19748b3
spec:
  progressDeadlineSeconds: 600
  replicas: 3
  revisionHistoryLimit: 10
  selector:
    matchLabels:
      app.kubernetes.io/name: checkout
  strategy:
    rollingUpdate:
      maxSurge: 25%
      maxUnavailable: 25%
    type: RollingUpdate
  template:
    metadata:
      labels:
        app.kubernetes.io/name: checkout
    spec:
      containers:
        - image: registry.example.com/checkout:4.2
          imagePullPolicy: IfNotPresent
          name: api
          ports:
            - containerPort: 8080
              name: http
              protocol: TCP
          readinessProbe:
            failureThreshold: 3
            httpGet:
              path: /ready
              port: http
              scheme: HTTP
            periodSeconds: 10
            successThreshold: 1
            timeoutSeconds: 1
          resources:
            requests:
              cpu: 100m
              memory: 128Mi
          terminationMessagePath: /dev/termination-log
          terminationMessagePolicy: File
      dnsPolicy: ClusterFirst
      restartPolicy: Always
      schedulerName: default-scheduler
      securityContext: {}
      terminationGracePeriodSeconds: 30
status: {}
