apiVersion: apps/v1
kind: Deployment
metadata:
  name: embedder
spec:
  selector:
    matchLabels: &role {app.kubernetes.io/component: embedder}
  template:
    metadata:
      labels: *role
    spec:
      containers:
        - name: greyling
          args: [serve, --role, embedder]
          env:
            # Otherwise torch starts a thread for each core of the node.
            - {name: OMP_NUM_THREADS, value: "2"}
          resources:
            requests: {cpu: "2", memory: 3Gi}
            limits: {memory: 6Gi}
---
apiVersion: v1
kind: Service
metadata:
  name: embedder
spec:
  clusterIP: None # callers see each replica, and spread their calls
  selector: {app.kubernetes.io/component: embedder}
  ports:
    - {name: grpc, port: 50051}
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: embedder
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: embedder}
  minReplicas: 2
  maxReplicas: 8 # added at the default target, 80% of the CPU requested
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: embedder
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/component: embedder}
