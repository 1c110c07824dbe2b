# The cluster on one machine. Only the gateway has a port, and only on loopback.
# The two secrets come from a file named .env beside this one: see docs/deploying.md.
name: greyling

x-greyling: &greyling
  image: greyling
  pull_policy: never
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  volumes:
    - files:/data
    - /tmp # on disk, since an upload passes through it
  environment:
    GREYLING_PUBLIC_URL: ${GREYLING_PUBLIC_URL:-}
    GREYLING_GRPC_TOKEN: ${GREYLING_GRPC_TOKEN:?put it in .env}
    GREYLING_DATABASE_URL: postgresql://greyling:${POSTGRES_PASSWORD:?put it in .env}@postgresql/greyling
    GREYLING_BLOB_URL: /data/blobs
    GREYLING_DATA: /tmp/greyling
    GREYLING_KAFKA_SERVERS: kafka:9092
    GREYLING_ELASTICSEARCH_URL: http://elasticsearch:9200
    # A proxy on the host reaches us from Docker's bridge.
    FORWARDED_ALLOW_IPS: 172.16.0.0/12,192.168.0.0/16

x-role: &role
  <<: *greyling
  restart: unless-stopped
  stop_grace_period: 1m
  depends_on:
    migrate: {condition: service_completed_successfully}
  healthcheck:
    test: [CMD, wget, -qO, /dev/null, "http://127.0.0.1:8000/readyz"]
    interval: 10s
    start_period: 2m

services:
  gateway:
    <<: *role
    command: [serve, --role, gateway]
    ports: ["127.0.0.1:8000:8000"]
  ingest: {<<: *role, command: [serve, --role, ingest]}
  embedder: {<<: *role, command: [serve, --role, embedder]}
  learner: {<<: *role, command: [serve, --role, learner]}
  ner: {<<: *role, command: [serve, --role, ner]}
  search: {<<: *role, command: [serve, --role, search]}

  migrate:
    <<: *greyling
    command: [migrate]
    depends_on:
      postgresql: {condition: service_healthy}
      kafka: {condition: service_healthy}

  postgresql:
    image: postgres:18
    restart: unless-stopped
    command: [-c, max_connections=300]
    environment:
      POSTGRES_USER: greyling
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put it in .env}
    volumes: ["postgresql:/var/lib/postgresql"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, greyling]
      interval: 5s
      start_period: 1m

  kafka:
    image: apache/kafka:4.1.0
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://localhost:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    volumes: ["kafka:/var/lib/kafka/data"]
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --list, --bootstrap-server, "kafka:9092"]
      interval: 30s
      start_period: 1m

  elasticsearch:
    image: elasticsearch:9.2.0
    restart: unless-stopped
    environment:
      discovery.type: single-node
      xpack.security.enabled: "false"
      ingest.geoip.downloader.enabled: "false"
      ES_JAVA_OPTS: -Xms1g -Xmx1g
    volumes: ["elasticsearch:/usr/share/elasticsearch/data"]

volumes:
  files:
  postgresql:
  kafka:
  elasticsearch:
