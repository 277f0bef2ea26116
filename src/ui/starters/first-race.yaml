version: 1
title: Three writers, one counter
description: Each client reads the counter and writes it back plus one. Does it always reach 3?
given:
  - apiVersion: v1
    kind: ConfigMap
    metadata:
      name: counter
    data:
      count: '0'
clients:
  alice:
    - get: configmap/counter
      as: cm
    - put: configmap/counter
      from: cm
      set:
        data.count: ${{ string(int(cm.data.count) + 1) }}
  bob:
    - get: configmap/counter
      as: cm
    - put: configmap/counter
      from: cm
      set:
        data.count: ${{ string(int(cm.data.count) + 1) }}
  carol:
    - get: configmap/counter
      as: cm
    - put: configmap/counter
      from: cm
      set:
        data.count: ${{ string(int(cm.data.count) + 1) }}
checks:
  - name: The counter reaches 3
    finally: object('configmap/counter').data.count == '3'
order: [alice, bob, alice, bob, carol, carol]
