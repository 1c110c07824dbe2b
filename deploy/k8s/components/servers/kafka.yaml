# `greyling migrate` creates the topics. Events carry ids and no text, so they are small.
apiVersion: kafka.strimzi.io/v1
kind: Kafka
metadata:
  name: greyling
spec:
  kafka:
    listeners:
      - name: plain
        port: 9092
        type: internal
        tls: false
        networkPolicyPeers:
          - podSelector:
              matchLabels: {app.kubernetes.io/part-of: greyling}
    config:
      auto.create.topics.enable: false
      default.replication.factor: 3
      min.insync.replicas: 2
      offsets.topic.replication.factor: 3
---
apiVersion: kafka.strimzi.io/v1
kind: KafkaNodePool
metadata:
  name: brokers
  labels: {strimzi.io/cluster: greyling}
spec:
  replicas: 3
  roles: [controller, broker]
  storage: {type: persistent-claim, size: 10Gi}
  resources:
    requests: {cpu: 250m, memory: 2Gi}
    limits: {memory: 2Gi}
  template:
    pod:
      securityContext:
        runAsNonRoot: true
        fsGroup: 1001
        seccompProfile: {type: RuntimeDefault}
    kafkaContainer:
      securityContext:
        allowPrivilegeEscalation: false
        capabilities: {drop: [ALL]}
