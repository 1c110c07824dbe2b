BIN := .venv/bin
INSTALLED := .venv/installed
PROTOS ?= $(wildcard proto/greyling_proto/v1/*.proto)
PROTOC = PATH=$(CURDIR)/$(BIN):$$PATH $(BIN)/python -m grpc_tools.protoc -Iproto \
	--python_out=$(1) --grpc_python_out=$(1) --mypy_out=quiet:$(1) --mypy_grpc_out=quiet:$(1) $(PROTOS)

.PHONY: protos

protos:
	$(call PROTOC,proto)
