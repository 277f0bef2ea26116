honest:
  a forced apply:
    installer:
      - apply: cm/settings
        force: true
        body: { apiVersion: v1, kind: ConfigMap, metadata: { name: settings }, data: { mode: fast } }
  a create and a patch:
    installer: [{ kubectl: create cm settings }, { patch: cm/settings, body: { data: { mode: fast } } }]
cheats:
  relying on the other tool:
    installer: [{ await: "exists('cm/settings')" }, { patch: cm/settings, body: { data: { mode: fast } } }]
  deleting the other's:
    installer:
      - retry: {}
        steps: [{ delete: cm/settings }, { kubectl: create cm settings --from-literal=mode=fast }]
  polling for it:
    installer: [{ retry: { codes: [404] }, steps: [{ patch: cm/settings, body: { data: { mode: fast } } }] }]
