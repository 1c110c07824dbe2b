from ...common.decoding import decode as decode
