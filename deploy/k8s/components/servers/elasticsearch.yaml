apiVersion: elasticsearch.k8s.elastic.co/v1
kind: Elasticsearch
metadata:
  name: greyling
spec:
  version: 9.2.0
  nodeSets:
    - name: default
      count: 3
      config:
        node.store.allow_mmap: false # raising vm.max_map_count takes a privileged container
        ingest.geoip.downloader.enabled: false
      podTemplate:
        spec:
          securityContext:
            runAsNonRoot: true
            runAsUser: 1000
            fsGroup: 1000
            seccompProfile: {type: RuntimeDefault}
          containers:
            - name: elasticsearch
              resources:
                requests: {cpu: "1", memory: 4Gi}
                limits: {memory: 4Gi}
              securityContext:
                allowPrivilegeEscalation: false
                capabilities: {drop: [ALL]}
      volumeClaimTemplates:
        - metadata:
            name: elasticsearch-data
          spec:
            accessModes: [ReadWriteOnce]
            resources:
              requests: {storage: 50Gi}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: elasticsearch
spec:
  podSelector: &nodes
    matchLabels: {elasticsearch.k8s.elastic.co/cluster-name: greyling}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: *nodes
    - from:
        - podSelector:
            matchLabels: {app.kubernetes.io/component: search}
        - namespaceSelector:
            matchLabels: {greyling/operators: "true"}
      ports:
        - port: 9200
