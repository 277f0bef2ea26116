version: 1
title: What apply, edit and replace send
description: Three ways to change a colour. They send different requests, and treat other people's changes differently.
server: { concurrency: optimistic }
given:
  - apiVersion: v1
    kind: ConfigMap
    metadata:
      name: settings
      annotations:
        kubectl.kubernetes.io/last-applied-configuration: |
          {"apiVersion":"v1","data":{"colour":"red","debug":"true"},"kind":"ConfigMap","metadata":{"annotations":{},"name":"settings","namespace":"default"}}
    data: { colour: red, debug: 'true' }
clients:
  alice:
    - kubectl: edit configmap settings
      set: { data.colour: green, data.debug: null }
  bob:
    - patch: configmap/settings
      body: { data: { size: large } }
checks:
  - name: The colour is green, debug is gone, and Bob's size is kept
    finally: "object('configmap/settings').data == {'colour': 'green', 'size': 'large'}"
order: [alice, bob, alice]
lesson:
  topic: The basics
  intro: |
    The server knows two ways to change an object. A **PUT** sends all of it. A **PATCH** sends only a change. Each kubectl command is made of these.

    Alice opens a ConfigMap with `kubectl edit`, changes the colour and deletes the `debug` line. While her editor is open, a script of Bob's adds a `size`.
  predict:
    question: She saves and quits. What happens?
    choices:
      - She gets a 409, because her copy is stale.
      - It works, and Bob's size is kept.
      - It works, and Bob's size is wiped out.
    answer: 2
  runs:
    - title: edit
      select: alice
      explain: |
        `edit` is a GET, your editor, and then a PATCH with the difference between what you opened and what you saved. Look at the request: it has no version and no `size`.

        So it does not conflict. Had Bob changed the colour too, she would have overwritten it without a word.
      claims:
        - name: Alice gets 200 twice.
          answers: { alice: [200, 200] }
        - name: Both changes are kept, in every order.
          failing: none
    - title: apply
      select: alice
      clients:
        alice:
          - kubectl: apply -f -
            body: &file { apiVersion: v1, kind: ConfigMap, metadata: { name: settings }, data: { colour: green } }
      order: [bob, alice, alice]
      explain: |
        Now she applies a file that has only the colour. `apply` is also a GET and a PATCH. It compares three things: her file, the stored object, and the file that was applied last, which it keeps in an annotation.

        `debug` was in the last file and is not in this one, so it is removed. `size` was never in a file, so it is left alone.
      claims:
        - name: debug is removed, and size is kept.
          finally: "object('configmap/settings').data == {'colour': 'green', 'size': 'large'}"
        - name: That holds in every order.
          failing: none
    - title: replace
      select: alice
      clients: &replacing
        alice:
          - kubectl: replace -f -
            body: *file
      order: &late [bob, alice, alice]
      explain: |
        `replace` is a PUT: the file **is** the new object. Whatever is not in it goes, whoever put it there.

        A file from git has no version, so kubectl fetches the latest and sends that. It protects nothing that happened before the command began.
      claims:
        - name: Alice gets 200 twice.
          answers: { alice: [200, 200] }
        - name: Bob's size is gone.
          finally: "object('configmap/settings').data == {'colour': 'green'}"
  challenge:
    fix: |
      Make the colour green and remove `debug`, but keep whatever Bob adds.
    edit: [alice]
    may: { change: configmap/settings }
    clients: *replacing
    order: *late
    trials:
      - name: Bob adds something else.
        clients:
          bob:
            - patch: configmap/settings
              body: { data: { font: serif } }
        checks:
          - name: The colour is green, debug is gone, and Bob's font is kept
            finally: "object('configmap/settings').data == {'colour': 'green', 'font': 'serif'}"
    hints:
      - Which commands send a PATCH?
      - Change one word, `replace`, to `apply`.
    solution:
      clients:
        alice:
          - kubectl: apply -f -
            body: *file
      explain: |
        `apply` removes only what you once applied yourself. Use `replace` when your file really should be the whole truth.
