# The embedder on Ray Serve. Serve adds replicas as calls queue up, Ray then adds worker pods, and
# the cluster's own autoscaler adds GPU nodes for them.
apiVersion: ray.io/v1
kind: RayService
metadata:
  name: embedder-ray
spec:
  excludeHeadPodFromServeSvc: true
  serveConfigV2: |
    grpc_options:
      port: 50051
      grpc_servicer_functions:
        - greyling_proto.v1.embedder_pb2_grpc.add_EmbedderServicer_to_server
        - grpc_health.v1.health_pb2_grpc.add_HealthServicer_to_server
    logging_config:
      encoding: JSON
      enable_access_log: false
    applications:
      - name: embedder
        import_path: greyling.cli.ray_app:build
        deployments:
          - name: Front
            ray_actor_options: {num_cpus: 0.5}
            max_replicas_per_node: 1
            autoscaling_config: {min_replicas: 1, max_replicas: 2, target_ongoing_requests: 64}
          # One replica of each shares the first GPU.
          - name: Encoding
            ray_actor_options: {num_cpus: 2, num_gpus: 0.5}
            graceful_shutdown_timeout_s: 60
            autoscaling_config: {min_replicas: 1, max_replicas: 6, target_ongoing_requests: 4}
          - name: Training
            ray_actor_options: {num_cpus: 1, num_gpus: 0.5}
            graceful_shutdown_timeout_s: 600
            autoscaling_config: {min_replicas: 1, max_replicas: 2, target_ongoing_requests: 2}
  rayClusterConfig:
    rayVersion: 2.61.0
    enableInTreeAutoscaling: true
    autoscalerOptions:
      idleTimeoutSeconds: 300
      env:
        - {name: RAY_USAGE_STATS_ENABLED, value: "0"}
      securityContext:
        allowPrivilegeEscalation: false
        capabilities: {drop: [ALL]}
    headGroupSpec:
      rayStartParams:
        num-cpus: "0" # keeps replicas off the head
        disable-usage-stats: "true"
      template:
        metadata:
          labels: &labels
            app.kubernetes.io/part-of: greyling
            app.kubernetes.io/component: embedder
        spec:
          enableServiceLinks: false
          securityContext: &pod-security
            runAsNonRoot: true
            runAsUser: 10001
            runAsGroup: 10001
            fsGroup: 10001
            seccompProfile: {type: RuntimeDefault}
          containers:
            - name: head
              image: greyling-cuda
              env: &env
                - name: GREYLING_GRPC_TOKEN
                  valueFrom:
                    secretKeyRef: {name: greyling, key: GREYLING_GRPC_TOKEN}
                - {name: HOME, value: /home/greyling}
                - {name: RAY_USAGE_STATS_ENABLED, value: "0"}
                - {name: RAY_USAGE_STATS_REPORT_URL, value: "http://127.0.0.1:9/"}
              resources:
                requests: {cpu: 500m, memory: 4Gi}
                limits: {cpu: "2", memory: 4Gi}
              securityContext: &container-security
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
              volumeMounts: &mounts
                - {name: scratch, mountPath: /tmp}
                - {name: home, mountPath: /home/greyling}
                - name: bootstrap
                  mountPath: /home/greyling/ray_bootstrap_config.yaml
                  subPath: ray_bootstrap_config.yaml
          volumes: &volumes
            - {name: scratch, emptyDir: {}}
            - {name: home, emptyDir: {}}
            - {name: bootstrap, configMap: {name: ray-bootstrap}}
    workerGroupSpecs:
      - groupName: gpu
        replicas: 1
        minReplicas: 1
        maxReplicas: 4
        rayStartParams: {}
        template:
          metadata:
            labels: *labels
          spec:
            automountServiceAccountToken: false
            enableServiceLinks: false
            securityContext: *pod-security
            tolerations:
              - {key: nvidia.com/gpu, operator: Exists, effect: NoSchedule}
            # KubeRay adds the probes: a worker is ready once its Serve proxy is.
            containers:
              - name: worker
                image: greyling-cuda
                env: *env
                ports:
                  - {name: grpc, containerPort: 50051}
                  - {name: serve, containerPort: 8000}
                resources:
                  requests: {cpu: "5", memory: 16Gi}
                  limits: {cpu: "5", memory: 16Gi, nvidia.com/gpu: 1}
                securityContext: *container-security
                volumeMounts: *mounts
            volumes: *volumes
---
# Without this file, Ray asks the cloud providers' metadata addresses where it is running, even
# with usage statistics off.
apiVersion: v1
kind: ConfigMap
metadata:
  name: ray-bootstrap
data:
  ray_bootstrap_config.yaml: "{}"
---
# KubeRay's own service carries only HTTP.
apiVersion: v1
kind: Service
metadata:
  name: embedder-ray
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/part-of: greyling
    app.kubernetes.io/component: embedder
    ray.io/node-type: worker
  ports:
    - {name: grpc, port: 50051}
---
# Whoever reaches Ray's own ports can run code there, so only Ray and its operator may.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: embedder-ray
spec:
  podSelector: &ray
    matchLabels: {app.kubernetes.io/part-of: greyling, app.kubernetes.io/component: embedder}
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: *ray
        - namespaceSelector:
            matchLabels: {greyling/operators: "true"}
    - from:
        - namespaceSelector:
            matchLabels: {greyling/monitoring: "true"}
      ports:
        - port: 8080
