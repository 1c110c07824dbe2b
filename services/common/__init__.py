"""What every service stands on: settings, storage, events, jobs, gRPC and errors."""
