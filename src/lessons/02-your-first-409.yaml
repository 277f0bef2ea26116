version: 1
title: Your first 409
description: You save a file that you fetched a minute ago, and the server says that the object has been modified.
server: { concurrency: optimistic }
given:
  - apiVersion: v1
    kind: ConfigMap
    metadata: { name: settings }
    data: { colour: red }
clients:
  alice:
    - kubectl: get configmap settings -o yaml
      as: file
    - kubectl: replace -f -
      from: file
      set: { data.colour: green }
  bob:
    - kubectl: label configmap settings team=web
checks:
  - name: Alice's colour is saved
    finally: object('configmap/settings').data.colour == 'green'
  - name: Bob's label is kept
    finally: object('configmap/settings').metadata.?labels.?team.orValue('') == 'web'
order: [alice, bob, bob, alice]
lesson:
  topic: The basics
  errors: [the object has been modified, please apply your changes to the latest version and try again]
  intro: |
    Alice saves a ConfigMap to a file with `kubectl get -o yaml`, changes the colour, and sends the whole file back with `kubectl replace`.

    While she is editing, Bob adds a label. Her file does not have it. It does have the `resourceVersion` from when she read.
  predict:
    question: What happens to her replace?
    choices:
      - It works, and Bob's label is kept.
      - It works, and Bob's label is wiped out.
      - It is refused.
    answer: 3
  runs:
    - title: A stale copy
      explain: |
        A version in a write means "do this only if the object is still as I saw it". It is not, so the server answers **409 Conflict** and stores nothing.

        Nothing is broken. The 409 has just saved Bob's label from being overwritten by someone who never saw it.
      claims:
        - name: 'Alice gets 409: "the object has been modified".'
          answers: { alice: [200, 409 the object has been modified] }
        - name: Bob's label is kept.
          finally: object('configmap/settings').metadata.labels.team == 'web'
    - title: Deleting the version
      clients:
        alice:
          - kubectl: get configmap settings -o yaml
            as: file
          - kubectl: replace -f -
            from: file
            set: { data.colour: green, metadata.resourceVersion: null }
      explain: |
        A common tip is to delete the `resourceVersion` line. kubectl then fetches the latest version and pastes it in for you.

        The error goes away, and so does Bob's label. Nobody is told.
      claims:
        - name: Every request of Alice's gets 200.
          answers: { alice: [200, 200, 200] }
        - name: Bob's label is gone.
          finally: "!has(object('configmap/settings').metadata.labels)"
    - title: Reading again
      clients:
        alice:
          - retry: { reasons: [Conflict] }
            steps:
              - kubectl: get configmap settings -o yaml
                as: file
              - kubectl: replace -f -
                from: file
                set: { data.colour: green }
      explain: |
        What the message asks for: fetch the object again, make the change again, and send that. The new file has Bob's label in it.
      claims:
        - name: Her second try gets 200.
          answers: { alice: [200, 409, 200, 200] }
        - name: Both changes are kept, in every order.
          failing: none
  challenge:
    fix: |
      Save Alice's colour and keep Bob's label, whoever is first. There is a way that needs no file and no second try.
    edit: [alice]
    may: { change: configmap/settings }
    trials:
      - name: Bob is away, and there is another key.
        given:
          - { apiVersion: v1, kind: ConfigMap, metadata: { name: settings }, data: { colour: red, size: large } }
        clients: { bob: null }
        checks:
          - name: Alice changes the colour and nothing else
            finally: "object('configmap/settings').data == {'colour': 'green', 'size': 'large'} && !has(object('configmap/settings').metadata.labels)"
    hints:
      - Bob's `kubectl label` cannot be stale, because it sends only what is to change. That is called a patch.
      - "Replace Alice's two steps with `- { kubectl: edit configmap settings, set: { data.colour: green } }`."
    solution:
      clients:
        alice:
          - kubectl: patch configmap settings -p '{"data":{"colour":"green"}}'
      explain: |
        A patch names only the colour, and the server applies it to whatever is stored when it arrives. `kubectl edit` sends one too.
