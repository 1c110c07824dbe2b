apiVersion: apps/v1
kind: Deployment
metadata:
  name: ingest
spec:
  selector:
    matchLabels: &role {app.kubernetes.io/component: ingest}
  template:
    metadata:
      labels: *role
    spec:
      containers:
        - name: greyling
          args: [serve, --role, ingest]
          env:
            - {name: GREYLING_PARSE_WORKERS, value: "2"}
          resources:
            requests: {cpu: "2", memory: 2Gi}
            limits: {memory: 8Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: ingest
spec:
  clusterIP: None # callers see each replica, and spread their calls
  selector: {app.kubernetes.io/component: ingest}
  ports:
    - {name: grpc, port: 50051}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: ingest
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: ingest}
  minReplicas: 2
  maxReplicas: 6 # added at the default target, 80% of the CPU requested
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: ingest
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/component: ingest}
