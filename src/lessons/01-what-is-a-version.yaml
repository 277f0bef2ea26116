version: 1
title: What a version is
description: Every object carries a resourceVersion. It changes when the object does, and only then.
server: { concurrency: optimistic }
given:
  - apiVersion: v1
    kind: ConfigMap
    metadata: { name: settings }
    data: { colour: red }
clients:
  alice:
    - &before
      kubectl: get configmap settings -o jsonpath='{.metadata.resourceVersion}'
      as: before
    - kubectl: label configmap settings team=web
    - &after
      kubectl: get configmap settings -o jsonpath='{.metadata.resourceVersion}'
      as: after
lesson:
  topic: The basics
  intro: |
    kubectl is a program that sends HTTP **requests** to the API server, which stores your objects. The timeline below shows those requests, and what each one stored.

    In any `kubectl get -o yaml` you will find `metadata.resourceVersion`. The server sets it. It is a stamp that names one state of that object, and it is how the server can tell that a copy of yours is out of date.

    Alice looks at the version of a ConfigMap, adds a label, and looks again.
  predict:
    question: She has not touched the data. Is the version the same?
    choices:
      - Yes. It counts changes to the data.
      - No. Any change gives a new one.
    answer: 2
  runs:
    - title: Any change
      explain: |
        An object has one version for all its parts: data, labels, spec and status. The server gives it a new one each time that it stores a change.

        On the timeline, Alice's requests are on top and the ConfigMap is below, with each version (**rv**) that it has had. `kubectl label` is two requests: a GET that reads, and a PATCH that writes.
      claims:
        - name: The version has changed.
          finally: clients.alice.before != clients.alice.after
    - title: A write that changes nothing
      clients:
        alice:
          - *before
          - kubectl: patch configmap settings -p '{"data":{"colour":"red"}}'
            as: said
          - *after
      explain: |
        Alice sets the colour to what it already is. The server answers 200, which means success, but it has nothing to store.

        So the version counts changes, not requests. Reading never moves it either.
      claims:
        - name: kubectl says "no change".
          finally: clients.alice.said.contains('no change')
        - name: The version is the same.
          finally: clients.alice.before == clients.alice.after
    - title: It is not a count
      clients:
        bob:
          - kubectl: create configmap one
          - kubectl: create configmap two
      order: [alice, bob, bob, alice, alice, alice]
      explain: |
        Bob creates two other objects meanwhile, and Alice's one change now moves her version on by three.

        Versions come from one counter for the whole cluster. Do not do sums with them. All that you need to ask is whether two versions of an object are the same.
      claims:
        - name: The version has jumped by three.
          finally: int(clients.alice.after) == int(clients.alice.before) + 3
  challenge:
    break: |
      Alice only reads, twice, and believes that she will see the same version. Change the order of the requests so that she does not.
    clients:
      alice: [*before, *after]
      bob:
        - kubectl: label configmap settings team=web
    checks:
      - name: Alice sees one version twice
        finally: clients.alice.before == clients.alice.after
    order: [alice, alice, bob, bob]
    hints:
      - Of Bob's two requests, only the PATCH changes anything.
      - Move Alice's second GET to the very end.
    solution:
      order: [alice, bob, bob, alice]
      explain: |
        Bob's write falls between her two reads. That is all that a **race** is: the result depends on whose request comes first. Whatever you have read may be out of date a moment later.
