version: 1
title: The lost update
description: A PUT without a resourceVersion overwrites, and no lock on the server can stop it.
given:
  - apiVersion: v1
    kind: ConfigMap
    metadata: { name: counter }
    data: { count: '0' }
clients:
  alice: &increment
    - get: configmap/counter
      as: cm
    - put: configmap/counter
      from: cm
      set:
        data.count: ${{ string(int(cm.data.count) + 1) }}
        metadata.resourceVersion: null
  bob: *increment
checks:
  - name: Both increments count
    finally: object('configmap/counter').data.count == '2'
order: [alice, bob, alice, bob]
lesson:
  topic: PUT
  errors: [must be specified for an update]
  intro: |
    Alice and Bob each read a counter, add one, and PUT it back.

    Both have been annoyed by 409s, so they delete `metadata.resourceVersion` before they send. The server has a lock, and handles one write at a time.
  predict:
    question: Both read 0, then both write. What happens?
    choices:
      - The counter ends at 2, thanks to the lock.
      - Bob gets a 409.
      - Both get 200, and the counter ends at 1.
    answer: 3
  runs:
    - title: No version, no protection
      explain: |
        Bob's PUT says "make it 1", and it does not say what he read. So the server does as it is told.

        The lock covers one request. This race is in the gap **between** two requests, Bob's GET and his PUT, where no server lock reaches.
      claims:
        - name: Every request gets 200.
          answers: { alice: [200, 200], bob: [200, 200] }
        - name: The counter ends at 1.
          finally: object('configmap/counter').data.count == '1'
        - name: Bob's PUT is a lost update.
          finds: lost-update
    - title: Compare-and-swap does not help
      server: { concurrency: optimistic }
      explain: |
        The real server uses compare-and-swap instead of a lock. That also guards only the inside of one request, so the result is the same.
      claims:
        - name: The counter still ends at 1.
          finally: object('configmap/counter').data.count == '1'
    - title: Some kinds refuse
      given:
        - apiVersion: coordination.k8s.io/v1
          kind: Lease
          metadata: { name: leader }
        - apiVersion: apiextensions.k8s.io/v1
          kind: CustomResourceDefinition
          metadata: { name: widgets.example.com }
          spec:
            group: example.com
            scope: Namespaced
            names: { plural: widgets, kind: Widget }
            versions:
              - name: v1
                served: true
                storage: true
                schema:
                  openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true }
        - apiVersion: example.com/v1
          kind: Widget
          metadata: { name: gear }
          spec: { size: 1 }
      clients:
        alice:
          - get: lease/leader
            as: lease
          - put: lease/leader
            from: lease
            set: { spec.holderIdentity: alice, metadata.resourceVersion: null }
        bob:
          - get: widget/gear
            as: widget
          - put: widget/gear
            from: widget
            set: { spec.size: 2, metadata.resourceVersion: null }
      checks: null
      order: [alice, alice, bob, bob]
      explain: |
        Leases and all custom resources do not take a PUT without a version. Most built-in kinds do, so there it is up to you: keep the version that you read.
      claims:
        - name: 'The Lease answers 422: a version "must be specified for an update".'
          answers: { alice: [200, 422 must be specified for an update] }
        - name: So does the custom resource.
          answers: { bob: [200, 422 must be specified for an update] }
  challenge:
    fix: |
      Make both increments count, in every order.
    may: { change: configmap/counter }
    order: [alice, bob, alice, bob]
    trials:
      - name: The counter starts at 40.
        given:
          - { apiVersion: v1, kind: ConfigMap, metadata: { name: counter }, data: { count: '40' } }
        checks:
          - name: Both increments count
            finally: object('configmap/counter').data.count == '42'
      - name: Alice runs alone.
        clients: { bob: null }
        checks: &one
          - name: One client adds one
            finally: object('configmap/counter').data.count == '1'
      - name: Bob runs alone.
        clients: { alice: null }
        checks: *one
    hints:
      - 'In both clients, delete the line `metadata.resourceVersion: null`. The late PUT then gets a 409 instead of overwriting. That is half of it.'
      - "A refused increment still has to happen. Make this the one step of each client: `- { retry: { codes: [409] }, steps: [{ get: configmap/counter, as: cm }, { put: configmap/counter, from: cm, set: { data.count: '${{ string(int(cm.data.count) + 1) }}' } }] }`"
    solution:
      clients:
        alice: &careful
          - retry: { codes: [409] }
            steps:
              - get: configmap/counter
                as: cm
              - put: configmap/counter
                from: cm
                set:
                  data.count: ${{ string(int(cm.data.count) + 1) }}
        bob: *careful
      explain: |
        The version turns a silent overwrite into a 409. The retry turns the 409 into a second try, from a fresh read.
