version: 1
title: "Quotes ' \" and\ntouch pwned # </title><script>"
given:
  - apiVersion: v1
    kind: ConfigMap
    metadata: { name: notes, namespace: shop }
    data: { first: "it's $(touch pwned) `touch pwned` \\(1) \"!\"\n", __proto__: kept }
  - { apiVersion: v1, kind: ConfigMap, metadata: { name: other, namespace: shop } }
clients:
  "a'; touch pwned; '":
    - { list: configmaps, namespace: shop, query: { limit: 1 }, as: page }
    - { list: configmaps, namespace: shop, query: { limit: 1, continue: '${{ page.metadata.continue }}' } }
    - {
        put: configmap/notes,
        namespace: shop,
        body: '${{ page.items[0] }}',
        set: { data.second: '@/etc/hostname $HOME \n' },
      }
  bob:
    - { get: configmap/notes, namespace: shop, as: cm }
    - { put: configmap/notes, namespace: shop, from: cm, set: { data.first: late } }
    - { patch: configmap/notes, namespace: shop, type: json, body: [{ op: add, path: /data/third, value: "'" }] }
    - apply: configmap/notes
      namespace: shop
      body: { apiVersion: v1, kind: ConfigMap, metadata: { name: notes }, data: { first: mine } }
    - { delete: configmap/other, namespace: shop, body: { preconditions: { uid: '${{ cm.metadata.uid }}' } } }
order: [bob, "a'; touch pwned; '", "a'; touch pwned; '", "a'; touch pwned; '", bob, bob, bob, bob]
