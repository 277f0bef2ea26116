version: 1
title: Read, change, retry
description: A 409 means "read again". Sending the same body again never helps.
given:
  - apiVersion: v1
    kind: ConfigMap
    metadata: { name: counter }
    data: { count: '0' }
clients:
  alice: &stubborn
    - get: configmap/counter
      as: cm
    - retry: { codes: [409], attempts: 3 }
      steps:
        - put: configmap/counter
          from: cm
          set:
            data.count: ${{ string(int(cm.data.count) + 1) }}
  bob: *stubborn
checks:
  - name: Both increments count
    finally: object('configmap/counter').data.count == '2'
order: [alice, bob, alice, bob, bob, bob]
lesson:
  topic: PUT
  errors: [the object has been modified]
  intro: |
    Alice and Bob each add one to a counter. Each PUT carries the `resourceVersion` that was read, so nothing can be overwritten unseen.

    On a 409, each sends its PUT again, up to three times in all.
  predict:
    question: Both read, then Alice writes first. Which of Bob's three tries succeeds?
    choices:
      - The first.
      - The second.
      - None.
    answer: 3
  runs:
    - title: The same body again
      explain: |
        A 409 is not a busy signal. It says that the version in the body is no longer the stored one, and an object never goes back to an old version.

        Waiting longer or trying more often changes nothing.
      claims:
        - name: Bob gets 409 three times.
          answers: { bob: [200, 409, 409, 409] }
        - name: The counter ends at 1.
          finally: object('configmap/counter').data.count == '1'
    - title: A new version on the old body
      clients:
        bob:
          - get: configmap/counter
            as: cm
          - put: configmap/counter
            from: cm
            set:
              data.count: ${{ string(int(cm.data.count) + 1) }}
          - if: status == 409
            steps:
              - get: configmap/counter
                as: latest
              - put: configmap/counter
                from: cm
                set:
                  data.count: ${{ string(int(cm.data.count) + 1) }}
                  metadata.resourceVersion: ${{ latest.metadata.resourceVersion }}
      explain: |
        A tempting cure: fetch the latest version and paste it into the old body. The 409 goes away, and so does Alice's increment.

        The version is a promise that you have seen that state. The change has to be **worked out again** from it.
      claims:
        - name: Bob's second PUT gets 200.
          answers: { bob: [200, 409, 200, 200] }
        - name: The counter still ends at 1.
          finally: object('configmap/counter').data.count == '1'
  challenge:
    fix: |
      Make both increments count, in every order.
    may: { change: configmap/counter }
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
      - What has to be different about the second try?
      - Move the `get` inside the retry's `steps`, for both clients.
    solution:
      clients:
        alice: &careful
          - retry: { codes: [409], attempts: 3 }
            steps:
              - get: configmap/counter
                as: cm
              - put: configmap/counter
                from: cm
                set:
                  data.count: ${{ string(int(cm.data.count) + 1) }}
        bob: *careful
      explain: |
        The read, the change and the write are retried together. In client-go, they are the function that you pass to `RetryOnConflict`.

        That retries only a 409 whose reason is Conflict, as `retry: { reasons: [Conflict] }` does here. `codes: [409]` also retries AlreadyExists, the 409 of a create.
