apiVersion: apps/v1
kind: Deployment
metadata:
  name: checkout
  namespace: shop
spec:
  replicas: 3
  selector:
    matchLabels: { app: checkout }
  template:
    metadata:
      labels: { app: checkout }
    spec:
      containers:
        - name: api
          image: checkout:4.2
          ports:
            - containerPort: 8080
          env:
            - { name: MODE, value: live }
        - name: logs
          image: fluent-bit:3
