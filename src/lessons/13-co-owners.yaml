version: 1
title: What an apply leaves out
description: A co-owner keeps a removed field alive, and two partial applies under one name undo each other.
clients:
  alice:
    - apply: configmap/settings
      body: { apiVersion: v1, kind: ConfigMap, metadata: { name: settings }, data: { colour: red, debug: 'true' } }
    - apply: configmap/settings
      note: She has deleted the debug line from her manifest.
      body: { apiVersion: v1, kind: ConfigMap, metadata: { name: settings }, data: { colour: red } }
  bob:
    - apply: configmap/settings
      body: { apiVersion: v1, kind: ConfigMap, metadata: { name: settings }, data: { debug: 'true' } }
order: [alice, bob, alice]
lesson:
  topic: Patch and apply
  intro: |
    With server-side apply, you remove a field by leaving it out of your next apply.

    Alice applies `debug: 'true'`. Bob applies the very same value. Then Alice deletes that line and applies again.
  predict:
    question: What becomes of `debug`?
    choices:
      - It is removed.
      - It stays.
      - Alice gets a 409.
    answer: 2
  runs:
    - title: A co-owner
      view: owners
      explain: |
        Applying a value that is already there is no conflict: it makes you a **co-owner**. Leaving a field out means only "I no longer care".

        The field goes when its last owner lets go, and Bob has not.
      claims:
        - name: Nobody is refused.
          answers: { alice: [201, 200], bob: [200] }
        - name: debug is still there.
          finally: object('configmap/settings').data.debug == 'true'
    - title: The only owner
      clients: { bob: null }
      order: null
      view: owners
      explain: |
        Without Bob, the same two requests remove the field. So the result of an apply depends on `managedFields`, which `kubectl get` hides by default.
      claims:
        - name: debug is removed.
          finally: "!has(object('configmap/settings').data.debug)"
    - title: One manager, two halves
      clients: &halves
        alice: null
        bob: null
        network:
          - apply: configmap/settings
            manager: operator
            body: { apiVersion: v1, kind: ConfigMap, metadata: { name: settings }, data: { port: '8080' } }
        storage:
          - apply: configmap/settings
            manager: operator
            body: { apiVersion: v1, kind: ConfigMap, metadata: { name: settings }, data: { disk: 10Gi } }
      checks: &both
        - name: Both settings are there
          finally: "object('configmap/settings').data == {'port': '8080', 'disk': '10Gi'}"
      order: [network, storage]
      view: owners
      explain: |
        Two parts of one operator each apply their own key, under the same manager name.

        The server sees one manager that has changed its mind. Each apply is that manager's **whole** intent, so each removes the other's key.
      claims:
        - name: Only the later key is left.
          finally: "object('configmap/settings').data == {'disk': '10Gi'}"
        - name: A key is lost in every order.
          failing: all
  challenge:
    fix: |
      Keep both settings. Neither part knows the other's value.
    may: { change: configmap/settings }
    clients: *halves
    checks: *both
    order: [network, storage]
    trials:
      - name: The network part runs alone.
        clients: { storage: null }
        checks:
          - name: It sets only the port
            finally: "object('configmap/settings').data == {'port': '8080'}"
      - name: The storage part runs alone.
        clients: { network: null }
        checks:
          - name: It sets only the disk
            finally: "object('configmap/settings').data == {'disk': '10Gi'}"
      - name: Someone else has a key there.
        given:
          - { apiVersion: v1, kind: ConfigMap, metadata: { name: settings }, data: { colour: red } }
        checks:
          - name: All three keys are there
            finally: "object('configmap/settings').data == {'colour': 'red', 'port': '8080', 'disk': '10Gi'}"
    hints:
      - The server tells appliers apart by one thing only.
      - Give each part its own `manager`.
    solution:
      clients:
        network:
          - apply: configmap/settings
            manager: operator-network
            body: { apiVersion: v1, kind: ConfigMap, metadata: { name: settings }, data: { port: '8080' } }
        storage:
          - apply: configmap/settings
            manager: operator-storage
            body: { apiVersion: v1, kind: ConfigMap, metadata: { name: settings }, data: { disk: 10Gi } }
      explain: |
        Use one manager name for each place in your code that builds an apply.
