# One PostgreSQL and one RabbitMQ. To use managed ones, drop this file and change the URLs in every-service.yaml.
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: postgres }
spec:
  serviceName: postgres
  selector: { matchLabels: { app: postgres } }
  template:
    metadata: { labels: { app: postgres } }
    spec:
      enableServiceLinks: false
      containers:
        - name: postgres
          image: postgres:15
          args: [postgres, -c, max_connections=500, -c, shared_buffers=512MB, -c, max_wal_size=4GB]
          env:
            - { name: POSTGRES_USER, value: eventmill }
            - { name: PGDATA, value: /var/lib/postgresql/data/eventmill }
            - name: POSTGRES_PASSWORD
              valueFrom: { secretKeyRef: { name: secrets, key: POSTGRES_PASSWORD } }
          resources: { requests: { cpu: 1, memory: 2Gi } }
          readinessProbe: { exec: { command: [pg_isready, -h, 127.0.0.1, -U, eventmill] } }
          volumeMounts:
            - { name: data, mountPath: /var/lib/postgresql/data }
            - { name: shared-memory, mountPath: /dev/shm }
      # Parallel queries need more than the 64 MB that a container is given.
      volumes: [{ name: shared-memory, emptyDir: { medium: Memory, sizeLimit: 1Gi } }]
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources: { requests: { storage: 100Gi } }
---
apiVersion: v1
kind: Service
metadata: { name: postgres }
spec:
  selector: { app: postgres }
  ports: [{ port: 5432 }]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: { name: rabbitmq }
spec:
  serviceName: rabbitmq
  selector: { matchLabels: { app: rabbitmq } }
  template:
    metadata: { labels: { app: rabbitmq } }
    spec:
      enableServiceLinks: false
      containers:
        - name: rabbitmq
          image: rabbitmq:4.2
          env:
            - { name: RABBITMQ_DEFAULT_USER, value: eventmill }
            - name: RABBITMQ_DEFAULT_PASS
              valueFrom: { secretKeyRef: { name: secrets, key: RABBITMQ_PASSWORD } }
          resources: { requests: { cpu: 250m, memory: 512Mi } }
          readinessProbe: { tcpSocket: { port: 5672 } }
          volumeMounts: [{ name: data, mountPath: /var/lib/rabbitmq }]
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources: { requests: { storage: 5Gi } }
---
apiVersion: v1
kind: Service
metadata: { name: rabbitmq }
spec:
  selector: { app: rabbitmq }
  ports: [{ port: 5672 }]
